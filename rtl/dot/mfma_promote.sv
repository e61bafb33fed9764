// A promotion: c plus the inner accumulator, rounded once. Stages: add, normalise, round.
// The accumulator is value_i * 2^(Lsb + exp_i - 1), negated if sign_i is set.
//
// The adder's window is that of mfma_dot_fma, with the accumulator in the product's place:
//
//     | c, not shifted | 2 zeros | value | LowBits, the last one sticky |
module mfma_promote #(
  parameter      Unit        = mfma_pkg::DefaultUnit,  // as mfma_pkg::promoter_of gives it
  parameter  int ValueWidth  = 25,
  parameter  int ValueMaxExp = 254,
  parameter  int Lsb         = -149,
  localparam int OutFormat   = mfma_pkg::get(Unit, mfma_pkg::OutFormat),
  localparam int OutWidth    = mfma_pkg::width(OutFormat),
  localparam int InExpWidth  = $clog2(ValueMaxExp + 1),
  localparam int RandomWidth = mfma_pkg::random_width(Unit)
) (
  input  logic                   clk_i,
  input  logic                   en_i,
  input  logic [1:0]             special_i,
  input  logic                   sign_i,
  input  logic [InExpWidth-1:0]  exp_i,     // above 1, the bit below the value's sign is set
  input  logic [ValueWidth-1:0]  value_i,   // two's complement
  input  logic [OutWidth-1:0]    c_i,
  input  logic [RandomWidth-1:0] random_i,  // for the sum about to round
  output logic [OutWidth-1:0]    d_o
);
  localparam int CExpBits  = mfma_pkg::exp_bits(OutFormat);
  localparam int CSigWidth = 1 + mfma_pkg::frac_bits(OutFormat);
  localparam int CWidth    = CSigWidth + mfma_pkg::drawn_bits(Unit);
  localparam int OutBias   = mfma_pkg::bias(OutFormat);

  // c may lose bits to the sticky bit only if the value's leading one is CWidth + 2 places above
  // that. A normal value supplies some of those places. Below one that may be tiny, it is enough
  // to reach past the last bit of the smallest c.
  localparam int CMinLsb   = 1 - OutBias - (CWidth - 1);
  localparam int NormalLow = CWidth + 2 - (ValueWidth - 2);
  localparam int TinyLow   = mfma_pkg::min(CWidth + 2, Lsb - CMinLsb + 1);
  localparam int LowBits   = mfma_pkg::max(mfma_pkg::max(NormalLow, TinyLow), 2);
  localparam int Width     = CWidth + 2 + ValueWidth + LowBits;

  // From exp_i to the exponent of the window's top bit, in the bias of OutFormat.
  localparam int TopOffset = Lsb + ValueWidth + CWidth + OutBias;
  localparam int MaxExp    = mfma_pkg::max(ValueMaxExp + TopOffset, mfma_pkg::max_exp(OutFormat));
  localparam int ExpWidth  = $clog2(MaxExp + 1);
  localparam int GapWidth  = 1 + $clog2(MaxExp + 2 + mfma_pkg::max(-TopOffset, 0));

  // Stage: add.
  logic [1:0]           c_special;
  logic                 unused_c_zero, c_sign;
  logic [CExpBits-1:0]  c_exp;
  logic [CSigWidth-1:0] c_sig;

  mfma_unpack #(.Unit(Unit)) u_c (
    .bits_i(c_i), .special_o(c_special), .zero_o(unused_c_zero),
    .sign_o(c_sign), .exp_o(c_exp), .sig_o(c_sig)
  );

  // c stays at the top if it belongs higher still, or if there is nothing to add to it.
  logic [GapWidth-1:0] top_exp, gap;
  logic                c_leads;
  logic [Width-1:0]    c_term;
  assign top_exp = GapWidth'(exp_i) + GapWidth'(TopOffset);
  assign gap     = top_exp - GapWidth'(c_exp);
  assign c_leads = gap[GapWidth-1] || value_i == '0;

  mfma_shift_sticky #(.InWidth(CSigWidth), .OutWidth(Width), .ShiftWidth(ExpWidth)) u_align_c (
    .value_i(c_sig), .shift_i(c_leads ? {ExpWidth{1'b0}} : gap[ExpWidth-1:0]), .value_o(c_term)
  );

  // The total is in two's complement, and is negated if sign_i is set.
  localparam bit CancelSign = mfma_pkg::cancels_to_minus_zero(Unit);

  logic [1:0]          special_q;
  logic                subtract, opposite, sign_q, zero_sign_q;
  logic [ExpWidth-1:0] exp_q;
  logic [Width:0]      value_term, addend, total_q;
  assign subtract   = sign_i != c_sign;
  assign opposite   = subtract != value_i[ValueWidth-1];
  assign value_term = (Width + 1)'($signed(value_i)) << LowBits;
  assign addend     = subtract ? ~{1'b0, c_term} : {1'b0, c_term};

  always_ff @(posedge clk_i) begin
    if (en_i) begin
      special_q   <= special_i | c_special;
      sign_q      <= sign_i;
      zero_sign_q <= opposite ? CancelSign : c_sign;
      exp_q       <= c_leads ? ExpWidth'(c_exp) : top_exp[ExpWidth-1:0];
      total_q     <= value_term + addend + (Width + 1)'(subtract);
    end
  end

  // Stages: normalise and round.
  logic sign;
  assign sign = total_q == '0 ? zero_sign_q : sign_q != total_q[Width];

  mfma_finish #(.Unit(Unit), .Signed(1'b1), .Width(Width + 1), .MaxExp(MaxExp)) u_finish (
    .clk_i, .en_i, .special_i(special_q), .sign_i(sign), .exp_i(exp_q), .value_i(total_q),
    .random_i, .d_o
  );

`ifdef MFMA_TRACE
  logic [63:0]         trace [mfma_pkg::PromotionSlots];
  logic [OutWidth-1:0] trace_c_q;
  always_ff @(posedge clk_i) if (en_i) trace_c_q <= c_i;

  assign trace[0] = 64'(special_q);
  assign trace[1] = 64'(trace_c_q);
  assign trace[2] = 64'(u_finish.special_q);
  assign trace[3] = u_finish.trace_exp;
  assign trace[4] = u_finish.trace_sig;
`endif
endmodule
