// An ordinary floating-point multiplier in two stages: multiply, then normalise and round.
module mfma_float_multiply #(
  parameter      Unit     = mfma_pkg::DefaultUnit,
  localparam int AWidth   = mfma_pkg::width_of(Unit, mfma_pkg::AFormat),
  localparam int BWidth   = mfma_pkg::width_of(Unit, mfma_pkg::BFormat),
  localparam int OutWidth = mfma_pkg::width_of(Unit, mfma_pkg::OutFormat)
) (
  input  logic                clk_i,
  input  logic                en_i,
  input  logic [AWidth-1:0]   a_i,
  input  logic [BWidth-1:0]   b_i,
  output logic [OutWidth-1:0] product_o
);
  localparam int OutFormat = mfma_pkg::get(Unit, mfma_pkg::OutFormat);
  localparam bit Flush     = mfma_pkg::get(Unit, mfma_pkg::Flush) != 0;
  localparam int ExpWidth  = mfma_pkg::product_exp_bits(Unit);
  localparam int SigWidth  = 2 + mfma_pkg::product_frac_bits(Unit);
  localparam int Rebias    = mfma_pkg::bias(OutFormat) - mfma_pkg::product_bias(Unit);

  logic [1:0]          special_d, special_q;
  logic                unused_zero, sign_d, sign_q;
  logic [ExpWidth-1:0] exp_d, exp_q;
  logic [SigWidth-1:0] sig_d, sig_q;

  mfma_multiply #(.Unit(Unit)) u_multiply (
    .a_i, .b_i, .special_o(special_d), .zero_o(unused_zero),
    .sign_o(sign_d), .exp_o(exp_d), .sig_o(sig_d)
  );

  always_ff @(posedge clk_i) begin
    if (en_i) begin
      special_q <= special_d;
      sign_q    <= sign_d;
      exp_q     <= exp_d;
      sig_q     <= sig_d;
    end
  end

  // The significand's top bit is worth 2. Without subnormal operands, it or the next one is set.
  mfma_finish #(
    .Unit(Unit), .OneStage(1'b1), .Width(SigWidth), .MaxExp(2 ** ExpWidth - 1),
    .MaxShift(Flush ? 1 : SigWidth), .Offset(Rebias + 1)
  ) u_finish (
    .clk_i, .en_i, .special_i(special_q), .sign_i(sign_q), .exp_i(exp_q), .value_i(sig_q),
    .random_i({mfma_pkg::random_width(Unit){1'b0}}), .d_o(product_o)
  );
endmodule
