// The contracts of rtl/arith. Each module raises bad_o on an input that breaks one.

// value_i / 2^drop_i, rounded to an integer.
module spec_scale #(
  parameter int Width = 8, Mode = 0
) (
  input  logic signed [Width-1:0] value_i,
  input  logic        [15:0]      drop_i,
  output logic signed [Width-1:0] value_o
);
  localparam int W = Width + 3, X = $clog2(W);
  `include "spec_rounding.svh"

  // Dropping more leaves under a quarter too, and all such values round alike.
  logic [X-1:0] drop;
  assign drop    = drop_i > Width + 1 ? Width + 1 : drop_i;
  assign value_o = to_multiple(W'(value_i), drop, Mode) >>> drop;
endmodule

module prove_shift_sticky #(
  parameter int InWidth = 4, OutWidth = 4, ShiftWidth = 2, Signed = 0
) (
  input  logic [InWidth-1:0]    value_i,
  input  logic [ShiftWidth-1:0] shift_i,
  output logic                  bad_o
);
  logic [OutWidth-1:0] got;
  mfma_shift_sticky #(
    .InWidth(InWidth), .OutWidth(OutWidth), .ShiftWidth(ShiftWidth), .Signed(Signed != 0)
  ) u_dut (.value_i, .shift_i, .value_o(got));

  logic [InWidth+OutWidth:0] value, want;
  assign value = {Signed && value_i[InWidth-1], value_i, OutWidth'(0)};
  spec_scale #(.Width(InWidth + OutWidth + 1), .Mode(mfma_pkg::RoundRo))
      u_spec (value, 16'(InWidth + shift_i), want);

  assign bad_o = got != want[OutWidth-1:0];
endmodule

module prove_align #(
  parameter int InWidth = 4, KeptWidth = 4, ShiftWidth = 2, Mode = 0
) (
  input  logic                  sign_i,
  input  logic [InWidth-1:0]    sig_i,
  input  logic [ShiftWidth-1:0] shift_i,
  output logic                  bad_o
);
  logic signed [KeptWidth:0] term;
  logic                      carry;
  mfma_align #(
    .InWidth(InWidth), .KeptWidth(KeptWidth), .ShiftWidth(ShiftWidth), .Mode(Mode)
  ) u_dut (.sign_i, .sig_i, .shift_i, .term_o(term), .carry_o(carry));

  logic signed [InWidth+KeptWidth:0] magnitude, want;
  assign magnitude = {sig_i, KeptWidth'(0)};
  spec_scale #(.Width(InWidth + KeptWidth + 1), .Mode(Mode))
      u_spec (sign_i ? -magnitude : magnitude, 16'(InWidth + shift_i), want);

  assign bad_o = term + $signed({1'b0, carry}) != want;
endmodule

module prove_align_signed #(
  parameter int InWidth = 4, KeptWidth = 4, ShiftWidth = 2, Mode = 0
) (
  input  logic [InWidth-1:0]    value_i,
  input  logic [ShiftWidth-1:0] shift_i,
  output logic                  bad_o
);
  logic signed [KeptWidth-1:0] term;
  logic                        carry;
  mfma_align_signed #(
    .InWidth(InWidth), .KeptWidth(KeptWidth), .ShiftWidth(ShiftWidth), .Mode(Mode)
  ) u_dut (.value_i, .shift_i, .term_o(term), .carry_o(carry));

  logic signed [InWidth+KeptWidth-1:0] want;
  spec_scale #(.Width(InWidth + KeptWidth), .Mode(Mode))
      u_spec ({value_i, KeptWidth'(0)}, 16'(InWidth + shift_i), want);

  assign bad_o = term + $signed({1'b0, carry}) != want;
endmodule

module prove_normalise #(
  parameter int Width = 4, MaxShift = 4, InExpWidth = 2, Offset = 0, ExpWidth = 3, Keep = 2
) (
  input  logic [Width:0]        value_i,
  input  logic [InExpWidth-1:0] exp_i,
  output logic                  bad_o
);
  logic [ExpWidth-1:0] got_exp;
  logic [Keep+3:0]     got_sig;
  mfma_normalise #(
    .Width(Width), .MaxShift(MaxShift), .InExpWidth(InExpWidth), .Offset(Offset),
    .ExpWidth(ExpWidth), .Keep(Keep)
  ) u_dut (.value_i, .exp_i, .exp_o(got_exp), .sig_o(got_sig));

  logic signed [15:0] count, top, exp, shift;  // count: the leading zeros, or leading ones
  always_comb begin
    count = Width;
    for (int n = 0; n < Width; n++) count = value_i[n] != value_i[Width] ? Width - 1 - n : count;
    top   = exp_i + Offset;
    exp   = value_i == 0 || top - count < 1 ? 1 : top - count;
    shift = top - exp;
  end

  logic [Width+Keep+3:0] want;
  spec_scale #(.Width(Width + Keep + 4), .Mode(mfma_pkg::RoundRo))
      u_spec ({value_i, (Keep + 3)'(0)}, 16'(Width - shift), want);

  logic legal;
  assign legal = value_i == 0 || (value_i != {1'b1, Width'(0)} && exp_i >= 1
                                  && shift <= MaxShift && exp < 2 ** ExpWidth);
  assign bad_o = legal && (got_exp != exp || got_sig != want[Keep+3:0]);
endmodule

module prove_round #(
  parameter int Format = 'h201, Round = 0, OutBits = 1, Flush = 0, Saturate = 0, NanAllOnes = 0,
  parameter int NanPositive = 0, Ieee = 0, PositiveZero = 0, ExpWidth = 2
) (
  input  logic        [1:0]          special_i,
  input  logic                       sign_i,
  input  logic        [ExpWidth-1:0] exp_i,
  input  logic signed [OutBits+4:0]  sig_i,
  input  logic                       carry_i,
  output logic                       bad_o
);
  localparam int Exp = Format[15:8], Frac = Format[7:0], Wide = ExpWidth + Frac + 6;
  localparam logic signed [Wide-1:0] One      = Wide'(4) << OutBits;
  localparam logic signed [Wide-1:0] Infinity = Wide'(2 ** Exp - 1) << Frac;

  logic [Exp+Frac:0] got, want;
  mfma_round #(
    .Format(Format), .Round(Round), .OutBits(OutBits), .Flush(Flush != 0), .Saturate(Saturate != 0),
    .NanAllOnes(NanAllOnes != 0), .NanPositive(NanPositive != 0), .PositiveZero(PositiveZero != 0),
    .Ieee(Ieee != 0), .ExpWidth(ExpWidth)
  ) u_dut (.special_i, .sign_i, .exp_i, .sig_i, .carry_i, .bits_o(got));

  logic signed [Wide-1:0] sig, magnitude, rounded, bits;
  assign sig       = sig_i + (carry_i ? 4 : 0);
  assign magnitude = sig < 0 ? -sig : sig;
  spec_scale #(.Width(Wide), .Mode(Round)) u_spec (sign_i ? -magnitude : magnitude, 16'd2, rounded);

  // Bit patterns count upward through the magnitudes, so the hidden bit adds to the exponent.
  logic sign;
  always_comb begin
    bits = rounded < 0 ? -rounded : rounded;
    bits = (Wide'(exp_i - 1) << Frac) + (bits << (Frac - OutBits));
    if (Flush && bits >> Frac == 0) bits = 0;
    sign = special_i != 0 ? special_i[1] : sign_i && !(PositiveZero && bits == 0);
    if (Ieee && bits >= Infinity && (Round == 2 || Round == 3 + sign_i)) bits = Infinity - 1;
    if (special_i != 0 || bits >= Infinity) bits = Infinity - Saturate;

    if (special_i != 3)  want = {sign, bits[Exp+Frac-1:0]};
    else if (Saturate)   want = 0;
    else if (NanAllOnes) want = {1'b0, {(Exp + Frac){1'b1}}};
    else                 want = {NanPositive == 0, {(Exp + 1){1'b1}}} << (Frac - 1);
  end

  logic legal;
  assign legal = magnitude <= 2 * One && sig_i >= -2 * One && !(carry_i && sig_i[1:0] != 0)
                 && (exp_i == 1 || (exp_i > 1 && magnitude >= One));
  assign bad_o = (legal || special_i != 0) && got != want;
endmodule
