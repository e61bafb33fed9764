// Unpacks a block of A, or of B, from a format that is chosen at run time into the unit's unpacked
// format. Nothing is normalised, so a subnormal keeps the exponent that its own format gives it.
module mfma_widen #(
  parameter      Unit     = mfma_pkg::set(mfma_pkg::DefaultUnit, mfma_pkg::AFormat, 'h500050a),
  parameter  int Operand  = mfma_pkg::AFormat,  // or BFormat: the unit's field
  parameter  int Count    = 1,                  // of members; see mfma_pkg
  parameter  logic [mfma_pkg::ListWidth-1:0] Formats = 'h50a,
  parameter  logic [mfma_pkg::ListWidth-1:0] Blocks  = 8,
  localparam int InWidth  = mfma_pkg::block_width(Formats, Blocks, Count),
  localparam int Block    = mfma_pkg::get(Unit, mfma_pkg::Block),
  localparam int Wide     = mfma_pkg::get(Unit, Operand),
  localparam int OutWidth = mfma_pkg::width(Wide)
) (
  input  logic [Count-1:0]          member_i,  // one-hot
  input  logic [InWidth-1:0]        block_i,   // that member's elements, from bit 0 up
  output logic [Block*OutWidth-1:0] block_o
);
  localparam int ExpBits  = mfma_pkg::exp_bits(Wide);
  localparam int FracBits = mfma_pkg::frac_bits(Wide);

  // A lane past a member's block gets the zero product that changes no sum, not even a zero's sign.
  localparam bit FillSign = Operand == mfma_pkg::AFormat && !mfma_pkg::cancels_to_minus_zero(Unit);
  localparam logic [OutWidth-1:0] Fill =
      {mfma_pkg::Finite, FillSign, ExpBits'(1), {(FracBits + 1){1'b0}}};

  // The members that have an element of this format in this lane.
  function automatic logic [Count-1:0] users(input int format, input int lane);
    for (int m = 0; m < Count; m++)
      users[m] = Formats[32*m +: 32] == format && Blocks[32*m +: 32] > lane;
  endfunction

  function automatic logic ever_filled(input int lane);
    ever_filled = 1'b0;
    for (int m = 0; m < Count; m++) if (Blocks[32*m +: 32] <= lane) ever_filled = 1'b1;
  endfunction

  logic unused_members;
  assign unused_members = ^member_i;

  // Each lane is a chain of multiplexers. The first user of a format unpacks it for all the others.
  for (genvar k = 0; k < Block; k++) begin : g_lane
    for (genvar m = 0; m < Count; m++) begin : g_member
      localparam int               Format = Formats[32*m +: 32];
      localparam logic [Count-1:0] Users  = users(Format, k);

      logic [OutWidth-1:0] earlier, chosen;

      if (m == 0) begin : g_first
        assign earlier = Fill;
      end else begin : g_next
        assign earlier = g_member[m-1].chosen;
      end

      if (Users[m:0] == (m + 1)'(1) << m) begin : g_unpack
        localparam int Width     = mfma_pkg::width(Format);
        localparam int Rebias    = mfma_pkg::bias(Wide) - mfma_pkg::bias(Format);
        localparam int Padding   = FracBits - mfma_pkg::frac_bits(Format);
        localparam bit IsDefault = m == 0 && !ever_filled(k);

        logic [1:0]                            special;
        logic                                  unused_zero, sign;
        logic [mfma_pkg::exp_bits(Format)-1:0] exp;
        logic [mfma_pkg::frac_bits(Format):0]  sig;
        logic [OutWidth-1:0]                   wide;

        mfma_unpack #(.Unit(mfma_pkg::set(Unit, Operand, Format)), .Operand(Operand)) u_unpack (
          .bits_i(block_i[k*Width +: Width]), .special_o(special), .zero_o(unused_zero),
          .sign_o(sign), .exp_o(exp), .sig_o(sig)
        );

        assign wide   = {special, sign, ExpBits'(exp) + ExpBits'(Rebias),
                         (FracBits + 1)'(sig) << Padding};
        assign chosen = IsDefault || (member_i & Users) != '0 ? wide : earlier;
      end else begin : g_pass
        assign chosen = earlier;
      end
    end

    assign block_o[k*OutWidth +: OutWidth] = g_member[Count-1].chosen;
  end
endmodule
