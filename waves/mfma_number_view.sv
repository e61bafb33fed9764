// A bit pattern and its value, so that any waveform viewer shows a number. For simulation only.
module mfma_number_view #(
  parameter int Format = 'h0000817  // as for mfma_dot
) (
  input logic [63:0] word_i
);
  localparam int Kind     = mfma_pkg::kind(Format);
  localparam int ExpBits  = mfma_pkg::exp_bits(Format);
  localparam int FracBits = mfma_pkg::frac_bits(Format);
  localparam int Width    = mfma_pkg::width(Format);
  localparam int Ieee = 0, Fnuz = 1, E4m3 = 2, Integer = 3;

  logic [Width-1:0] bits;
  real              value;
  logic             unused_view;

  assign bits        = word_i[Width-1:0];
  assign unused_view = ^{word_i, bits} || value > 0.0;

  if (Kind == Integer) begin : g_integer
    assign value = $itor($signed(bits));
  end else begin : g_float
    logic                sign;
    logic [ExpBits-1:0]  field;
    logic [FracBits-1:0] fraction;
    int                  exp;
    real                 magnitude;

    assign {sign, field, fraction} = bits[Width-1:mfma_pkg::ignored_bits(Format)];

    always_comb begin
      exp       = (field == '0 ? 1 : int'(field)) - mfma_pkg::bias(Format);
      magnitude = real'({field != '0, fraction}) / $pow(2.0, FracBits) * $pow(2.0, exp);
      if (Kind == Ieee && &field) magnitude = $bitstoreal({12'h7ff, fraction != '0, 51'b0});
      if (Kind == E4m3 && &{field, fraction} || Kind == Fnuz && sign && {field, fraction} == '0)
        magnitude = $bitstoreal({12'h7ff, bits != '0, 51'b0});  // a constant NaN gets mangled
      value = $bitstoreal($realtobits(magnitude) | {sign, 63'b0});
    end
  end
endmodule
