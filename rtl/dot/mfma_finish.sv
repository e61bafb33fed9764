// The end of every floating-point pipeline: the normalise stage and the round stage.
// The result has the sign of sign_i and the magnitude of value_i. A negative value stays in two's
// complement until the last rounding, whose incrementer negates it.
module mfma_finish #(
  parameter      Unit         = mfma_pkg::DefaultUnit,
  parameter  bit PositiveZero = 0,
  parameter  int NormBits     = 0,    // if not 0, round to so many bits first, in mode NormRound
  parameter  int NormRound    = mfma_pkg::RoundRd,
  parameter  bit OneStage     = 0,    // no register between normalising and rounding
  parameter  bit Signed       = 0,    // value_i is in two's complement
  parameter  int Width        = 38,
  parameter  int MaxShift     = Signed ? Width - 1 : Width,  // normalises any value but 0
  parameter  int MaxExp       = 254,  // the largest exp_i of a finite sum
  parameter  int Offset       = 0,    // the top bit of value_i, a sign aside, has exponent
                                      // exp_i + Offset, in the bias of OutFormat
  localparam int OutFormat    = mfma_pkg::get(Unit, mfma_pkg::OutFormat),
  localparam int InExpWidth   = $clog2(MaxExp + 1),
  localparam int OutWidth     = mfma_pkg::width(OutFormat)
) (
  input  logic                  clk_i,
  input  logic                  en_i,
  input  logic [1:0]            special_i,
  input  logic                  sign_i,       // of a zero too
  input  logic [InExpWidth-1:0] exp_i,        // at least 1, unless the value is 0
  input  logic [Width-1:0]      value_i,      // if Signed, not the most negative one
  input  logic [mfma_pkg::random_width(Unit)-1:0] random_i,  // for the value about to round
  output logic [OutWidth-1:0]   d_o
);
  localparam int OutBits = mfma_pkg::get(Unit, mfma_pkg::OutBits);
  localparam int Drawn   = mfma_pkg::drawn_bits(Unit);
  localparam int Seen    = OutBits + Drawn;             // by the last rounding
  localparam int Keep    = NormBits != 0 ? NormBits : Seen;
  localparam int Bits    = Signed ? Width - 1 : Width;  // below the sign

  // The exponent must reach the format's first overflowing one, even if no sum does.
  localparam int OutMaxExp = mfma_pkg::max_exp(OutFormat);
  localparam int ExpWidth  = $clog2(mfma_pkg::max(MaxExp + Offset, OutMaxExp + 1) + 1);

  // Stage: normalise.
  logic [1:0]          special_q;
  logic                sign_q;
  logic [ExpWidth-1:0] exp_d, exp_q;
  logic [Keep+3:0]     sig_d, sig_q;

  mfma_normalise #(
    .Width(Bits), .MaxShift(MaxShift), .InExpWidth(InExpWidth), .Offset(Offset),
    .ExpWidth(ExpWidth), .Keep(Keep)
  ) u_normalise (
    .value_i((Bits + 1)'(value_i)), .exp_i(exp_i), .exp_o(exp_d), .sig_o(sig_d)
  );

  if (OneStage) begin : g_wires
    assign special_q = special_i;
    assign sign_q    = sign_i;
    assign exp_q     = exp_d;
    assign sig_q     = sig_d;
  end else begin : g_registers
    always_ff @(posedge clk_i) begin
      if (en_i) begin
        special_q <= special_i;
        sign_q    <= sign_i;
        exp_q     <= exp_d;
        sig_q     <= sig_d;
      end
    end
  end

  // Stage: round.
  logic               negative, carry;
  logic [Seen+4:0]    seen;
  logic [OutBits+4:0] sig;
  assign negative = sig_q[Keep+3];

  if (NormBits != 0) begin : g_round_twice
    // Rounding a two's complement number down takes no logic at all.
    logic                up;
    logic [NormBits+2:0] cut, kept;
    assign cut = {negative, sig_q[Keep+3:2]};
    mfma_round_up #(.Mode(NormRound)) u_up (
      .sign_i(sign_q), .negative_i(negative), .tail_i(sig_q[2:0]), .up_o(up)
    );

    if (NormBits > OutBits) begin : g_low_bits
      // A carry out of the bits that the last rounding drops leaves it nothing to round, so its
      // incrementer is free to take that carry.
      localparam int Low = NormBits - OutBits;
      logic [Low-1:0] low;
      assign {carry, low} = {1'b0, cut[Low-1:0]} + (Low + 1)'(up);
      assign kept         = {cut[NormBits+2:Low], low};
    end else begin : g_all_bits
      assign carry = 1'b0;
      assign kept  = cut + (NormBits + 3)'(up);
    end

    mfma_sticky #(.InWidth(NormBits + 3), .OutWidth(Seen + 5)) u_sticky (
      .value_i(kept), .value_o(seen)
    );
  end else begin : g_round_once
    assign carry = 1'b0;
    assign seen  = {negative, sig_q};
  end

  // A stochastic rounding makes its choice here, and leaves a tail on which rne does the same.
  localparam int Round = Drawn > 0 ? mfma_pkg::RoundRne : mfma_pkg::get(Unit, mfma_pkg::Round);

  if (Drawn > 0) begin : g_stochastic
    logic drawn_up;
    mfma_draw_up #(.Bits(Drawn)) u_draw (
      .negative_i(negative), .tail_i({seen[Drawn+1:2], |seen[1:0]}), .random_i, .up_o(drawn_up)
    );
    assign sig = {seen[Seen+4:Drawn+2], drawn_up, drawn_up};
  end else begin : g_determined
    logic unused_random;
    assign unused_random = ^random_i;
    assign sig           = seen;
  end

  logic [OutWidth-1:0] d_d;
  mfma_round #(
    .Format(OutFormat), .Round(Round), .OutBits(OutBits),
    .Flush(mfma_pkg::get(Unit, mfma_pkg::Flush) != 0),
    .Saturate(mfma_pkg::get(Unit, mfma_pkg::Saturate) != 0),
    .NanAllOnes(mfma_pkg::get(Unit, mfma_pkg::NanAllOnes) != 0),
    .NanPositive(mfma_pkg::get(Unit, mfma_pkg::NanPositive) != 0),
    .Ieee(mfma_pkg::get(Unit, mfma_pkg::Ieee) != 0), .PositiveZero(PositiveZero),
    .ExpWidth(ExpWidth)
  ) u_round (
    .special_i(special_q), .sign_i(sign_q), .exp_i(exp_q), .sig_i(sig), .carry_i(carry),
    .bits_o(d_d)
  );

  always_ff @(posedge clk_i) if (en_i) d_o <= d_d;

`ifdef MFMA_TRACE
  // The checkpoint follows the magnitude's leading one, so -2 reads as -1 at the next exponent.
  localparam int TraceWidth = (NormBits != 0 ? NormBits : OutBits) + 4;
  logic [TraceWidth-1:0] trace_kept;
  mfma_sticky #(.InWidth(Keep + 4), .OutWidth(TraceWidth)) u_trace_kept (
    .value_i(sig_q), .value_o(trace_kept)
  );

  logic        trace_minus_two;
  logic [63:0] trace_exp, trace_sig, unused_trace;
  assign trace_minus_two = sig_q == {1'b1, {(Keep + 3){1'b0}}};
  assign trace_exp       = mfma_pkg::trace_exp(32'(exp_q) + 32'(trace_minus_two),
                                               mfma_pkg::bias(OutFormat));
  assign trace_sig       = mfma_pkg::trace_signed(sign_q != negative,
                                                  64'($signed(trace_kept)) >>> trace_minus_two);
  assign unused_trace    = trace_exp ^ trace_sig;  // the pairwise family has no such checkpoint
`endif
endmodule
