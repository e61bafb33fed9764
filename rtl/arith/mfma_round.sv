// The final rounding: packs a normalised number, or a special value, as a bit pattern of Format.
// The result has the sign of sign_i and the magnitude of sig_i, which is in two's complement.
module mfma_round #(
  parameter  int Format       = mfma_pkg::F32,
  parameter  int Round        = mfma_pkg::RoundRne,
  parameter  int OutBits      = 23,  // fraction bits kept
  parameter  bit Flush        = 0,   // a subnormal result becomes a zero
  parameter  bit Saturate     = 0,   // NaN becomes +0, and infinity the largest finite number
  parameter  bit NanAllOnes   = 0,   // NaN has every bit set but the sign
  parameter  bit NanPositive  = 0,   // or else the sign of the quiet NaN is clear
  parameter  bit Ieee         = 0,   // an overflow toward zero gives the largest finite number
  parameter  bit PositiveZero = 0,   // every zero result is +0
  parameter  int ExpWidth     = 9,   // at least the format's exponent bits
  localparam int Width        = mfma_pkg::width(Format)
) (
  input  logic [1:0]          special_i,
  input  logic                sign_i,
  input  logic [ExpWidth-1:0] exp_i,      // biased; 1 for a subnormal or a zero
  input  logic [OutBits+4:0]  sig_i,      // in [-2, 2], and ends in a guard and a sticky bit
  input  logic                carry_i,    // adds one to the last bit kept; the two below must be 0
  output logic [Width-1:0]    bits_o
);
  localparam int ExpBits  = mfma_pkg::exp_bits(Format);
  localparam int FracBits = mfma_pkg::frac_bits(Format);
  localparam int MaxExp   = mfma_pkg::max_exp(Format);

  localparam logic [Width-2:0] Infinity = {{ExpBits{1'b1}}, {FracBits{1'b0}}};
  localparam logic [Width-2:0] Largest  = Infinity - 1'b1;
  localparam logic [Width-2:0] QuietNan = Infinity | Infinity >> 1;
  localparam logic [Width-1:0] NanBits  = NanAllOnes ? {1'b0, {(Width - 1){1'b1}}}
                                                     : {!NanPositive, QuietNan};

  logic up, negative;
  assign negative = sig_i[OutBits+4];
  mfma_round_up #(.Mode(Round)) u_up (
    .sign_i(sign_i), .negative_i(negative), .tail_i(sig_i[2:0]), .up_o(up)
  );

  // One incrementer both rounds and negates, since -(cut + up) = ~cut + (1 - up).
  // A significand that reaches 2 has a zero fraction, so only the exponent needs mending.
  logic [OutBits+1:0] cut;
  logic               carry, two, one;
  logic [OutBits-1:0] kept;
  assign cut              = sig_i[OutBits+3:2];
  assign carry            = negative ^ (up || carry_i);
  assign {two, one, kept} = (cut ^ {(OutBits + 2){negative}}) + (OutBits + 2)'(carry);

  logic subnormal, zero, overflow;
  assign subnormal = !two && !one;
  assign zero      = subnormal && (Flush || kept == '0);
  assign overflow  = exp_i > ExpWidth'(MaxExp) || (two && exp_i == ExpWidth'(MaxExp));

  logic [ExpBits-1:0]  exp, field;
  logic [FracBits-1:0] frac;
  assign exp   = exp_i[ExpBits-1:0];
  assign field = two ? exp + 1'b1 : one ? exp : '0;
  assign frac  = Flush && subnormal ? '0 : FracBits'(kept) << (FracBits - OutBits);

  logic finite, sign;
  assign finite = special_i == mfma_pkg::Finite;
  assign sign   = finite ? sign_i && !(PositiveZero && zero) : special_i[1];

  logic toward_zero, clamp;
  assign toward_zero = Round == mfma_pkg::RoundRz
                       || Round == (sign_i ? mfma_pkg::RoundRu : mfma_pkg::RoundRd);
  assign clamp       = Saturate || (Ieee && finite && toward_zero);

  assign bits_o = special_i == mfma_pkg::Nan ? (Saturate ? '0 : NanBits)
                : !finite || overflow        ? {sign, clamp ? Largest : Infinity}
                :                              {sign, field, frac};
endmodule
