// Converts a number exactly to f16, which must hold every value of its format. A subnormal becomes
// normal if f16 reaches that low.
module mfma_to_f16 #(
  parameter  int Format = mfma_pkg::E4m3,
  localparam int Width  = mfma_pkg::width(Format)
) (
  input  logic [Width-1:0] bits_i,
  output logic [15:0]      bits_o
);
  localparam int ExpBits  = mfma_pkg::exp_bits(Format);
  localparam int FracBits = mfma_pkg::frac_bits(Format);

  logic [1:0]         special;
  logic               unused_zero, sign;
  logic [ExpBits-1:0] exp;
  logic [FracBits:0]  sig;

  mfma_unpack #(.Unit(mfma_pkg::field(mfma_pkg::OutFormat, Format))) u_unpack (
    .bits_i, .special_o(special), .zero_o(unused_zero), .sign_o(sign), .exp_o(exp), .sig_o(sig)
  );

  logic       unused_sign, normal;
  logic [4:0] wide_exp;
  logic [9:0] frac;
  logic [1:0] unused_tail;

  mfma_normalise #(
    .Width(FracBits + 1), .InExpWidth(ExpBits), .ExpWidth(5), .Keep(10),
    .Offset(mfma_pkg::bias(mfma_pkg::F16) - mfma_pkg::bias(Format))
  ) u_normalise (
    .value_i({1'b0, sig}), .exp_i(exp), .exp_o(wide_exp),
    .sig_o({unused_sign, normal, frac, unused_tail})
  );

  assign bits_o = special == mfma_pkg::Finite ? {sign, normal ? wide_exp : 5'd0, frac}
                                              : {sign, 5'h1f, special == mfma_pkg::Nan, 9'd0};
endmodule
