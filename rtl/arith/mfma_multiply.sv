// The exact product of two floating-point numbers, not normalised: sig_o lies in [0, 4), and
// exp_o carries both biases.
module mfma_multiply #(
  parameter      Unit     = mfma_pkg::DefaultUnit,
  localparam int AFormat  = mfma_pkg::get(Unit, mfma_pkg::AFormat),
  localparam int BFormat  = mfma_pkg::get(Unit, mfma_pkg::BFormat),
  localparam int AWidth   = mfma_pkg::width(AFormat),
  localparam int BWidth   = mfma_pkg::width(BFormat),
  localparam int ExpWidth = mfma_pkg::product_exp_bits(Unit),
  localparam int SigWidth = mfma_pkg::product_frac_bits(Unit) + 2
) (
  input  logic [AWidth-1:0]   a_i,
  input  logic [BWidth-1:0]   b_i,
  output logic [1:0]          special_o,
  output logic                zero_o,
  output logic                sign_o,
  output logic [ExpWidth-1:0] exp_o,
  output logic [SigWidth-1:0] sig_o
);
  localparam int AExpBits  = mfma_pkg::exp_bits(AFormat);
  localparam int BExpBits  = mfma_pkg::exp_bits(BFormat);
  localparam int AFracBits = mfma_pkg::frac_bits(AFormat);
  localparam int BFracBits = mfma_pkg::frac_bits(BFormat);

  logic [1:0]          a_special, b_special;
  logic                a_zero, b_zero, a_sign, b_sign;
  logic [AExpBits-1:0] a_exp;
  logic [BExpBits-1:0] b_exp;
  logic [AFracBits:0]  a_sig;
  logic [BFracBits:0]  b_sig;

  mfma_unpack #(.Unit(Unit), .Operand(mfma_pkg::AFormat)) u_a (
    .bits_i(a_i), .special_o(a_special), .zero_o(a_zero),
    .sign_o(a_sign), .exp_o(a_exp), .sig_o(a_sig)
  );
  mfma_unpack #(.Unit(Unit), .Operand(mfma_pkg::BFormat)) u_b (
    .bits_i(b_i), .special_o(b_special), .zero_o(b_zero),
    .sign_o(b_sign), .exp_o(b_exp), .sig_o(b_sig)
  );

  assign zero_o = a_zero || b_zero;
  assign sign_o = a_sign ^ b_sign;
  assign exp_o  = ExpWidth'(a_exp) + ExpWidth'(b_exp);
  assign sig_o  = SigWidth'(a_sig) * SigWidth'(b_sig);

  // With an operand that is not finite, a zero beside it is infinity times zero.
  logic finite, nan;
  assign finite    = (a_special | b_special) == mfma_pkg::Finite;
  assign nan       = a_special == mfma_pkg::Nan || b_special == mfma_pkg::Nan || zero_o;
  assign special_o = finite ? mfma_pkg::Finite : nan ? mfma_pkg::Nan : {sign_o, !sign_o};
endmodule
