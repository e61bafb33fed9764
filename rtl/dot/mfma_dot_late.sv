// The late family (CDNA3, CDNA4): the products are added first, and c joins them afterwards.
// Stages: multiply, align, sum, merge (only with groups), join, normalise, round.
module mfma_dot_late #(
  parameter      Unit     = mfma_pkg::DefaultUnit,
  parameter  int CDelay   = 0,  // clocks from a_i and b_i to their c_i: at most 2, or 3 with groups
  localparam int Block    = mfma_pkg::get(Unit, mfma_pkg::Block),
  localparam int AWidth   = mfma_pkg::width_of(Unit, mfma_pkg::AFormat),
  localparam int BWidth   = mfma_pkg::width_of(Unit, mfma_pkg::BFormat),
  localparam int OutWidth = mfma_pkg::width_of(Unit, mfma_pkg::OutFormat)
) (
  input  logic                    clk_i,
  input  logic                    en_i,
  input  logic [Block*AWidth-1:0] a_i,
  input  logic [Block*BWidth-1:0] b_i,
  input  logic [OutWidth-1:0]     c_i,
  input  logic [7:0]              scale_a_i, scale_b_i,
  input  logic [mfma_pkg::random_width(Unit)-1:0] random_i,  // for the block about to round
  output logic [OutWidth-1:0]     d_o
);
  localparam int OutFormat  = mfma_pkg::get(Unit, mfma_pkg::OutFormat);
  localparam int AlignBits  = mfma_pkg::get(Unit, mfma_pkg::AlignBits);
  localparam int AlignRound = mfma_pkg::get(Unit, mfma_pkg::AlignRound);
  localparam int Groups     = mfma_pkg::get(Unit, mfma_pkg::Groups);
  localparam int SumBits    = mfma_pkg::get(Unit, mfma_pkg::SumBits);
  localparam int CBits      = mfma_pkg::get(Unit, mfma_pkg::CBits);
  localparam int NormBits   = mfma_pkg::get(Unit, mfma_pkg::NormBits);
  localparam int MergeRound = mfma_pkg::get(Unit, mfma_pkg::MergeRound);
  localparam int MergeBits  = mfma_pkg::merge_bits(Unit);
  localparam bit Runs       = mfma_pkg::get(Unit, mfma_pkg::GroupBy) == mfma_pkg::GroupByRun;

  // A merge that drops bits can round every group up to its bound, just as aligning can a product.
  localparam bit MergeGrows = MergeBits < AlignBits && MergeRound != mfma_pkg::RoundRz;

  localparam int Count       = Block / Groups;
  localparam int SumExpWidth = mfma_pkg::product_exp_bits(Unit);
  localparam int SumBias     = mfma_pkg::product_bias(Unit);
  localparam int GroupWidth  = mfma_pkg::sum_width(Count, AlignBits, AlignRound);
  localparam int KeptWidth   = GroupWidth - AlignBits + MergeBits;
  localparam int IntBits     = mfma_pkg::sum_width(Block, 0, MergeGrows ? MergeRound : AlignRound);
  localparam int SumWidth    = IntBits + MergeBits;
  localparam int TotalWidth  = 1 + IntBits + mfma_pkg::max(SumBits, CBits);
  localparam int JoinDelay   = Groups == 1 ? 2 : 3;  // until the products' exponent is known

  // From the join on, exponents have the bias of OutFormat.
  localparam int OutBias   = mfma_pkg::bias(OutFormat);
  localparam int ScaleBias = mfma_pkg::scale_bias(Unit);
  localparam int SumMaxExp = mfma_pkg::product_max_exp(Unit) - SumBias + ScaleBias + OutBias;
  localparam int MaxExp    = mfma_pkg::max(SumMaxExp, mfma_pkg::max_exp(OutFormat));
  localparam int ExpWidth  = $clog2(MaxExp + 1);
  localparam int CExpBits  = mfma_pkg::exp_bits(OutFormat);
  localparam int CFracBits = mfma_pkg::frac_bits(OutFormat);

  // The block's product that is number k in group g.
  function automatic int product_of(input int g, input int k);
    product_of = Runs ? g * Count + k : k * Groups + g;
  endfunction

  // Stages: multiply, align and sum.
  logic [Groups-1:0]             plus_inf, minus_inf, plus_overflow, minus_overflow;
  logic [Groups*SumExpWidth-1:0] group_exps;
  logic [Groups*GroupWidth-1:0]  group_sums;

  for (genvar g = 0; g < Groups; g++) begin : g_group
    logic [Count*AWidth-1:0] a;
    logic [Count*BWidth-1:0] b;
    for (genvar k = 0; k < Count; k++) begin : g_pick
      localparam int I = product_of(g, k);
      assign a[k*AWidth +: AWidth] = a_i[I*AWidth +: AWidth];
      assign b[k*BWidth +: BWidth] = b_i[I*BWidth +: BWidth];
    end

    mfma_late_group #(.Unit(Unit), .Count(Count)) u_group (
      .clk_i, .en_i, .a_i(a), .b_i(b),
      .special_o({minus_inf[g], plus_inf[g]}), .overflow_o({minus_overflow[g], plus_overflow[g]}),
      .exp_o(group_exps[g*SumExpWidth +: SumExpWidth]),
      .sum_o(group_sums[g*GroupWidth +: GroupWidth])
    );
  end

  // All products share the scales, so only the exponent of their sum has to take them.
  logic [1:0] scale_special;
  logic [8:0] scale_d, scale_q;

  mfma_scale #(.Unit(Unit)) u_scale (
    .scale_a_i, .scale_b_i, .special_o(scale_special), .exp_o(scale_d)
  );
  if (mfma_pkg::is_scaled(Unit)) begin : g_scaled
    mfma_delay #(.Width(9), .Depth(JoinDelay)) u_delay (
      .clk_i, .en_i, .value_i(scale_d), .value_o(scale_q)
    );
  end else begin : g_unscaled
    assign scale_q = scale_d;
  end

  // c waits until the products' exponent is known.
  logic [1:0]          c_special;
  logic                unused_c_zero, c_sign_d, c_sign_q;
  logic [CExpBits-1:0] c_exp_d, c_exp_q;
  logic [CFracBits:0]  c_sig_d, c_sig_q;

  mfma_unpack #(.Unit(Unit)) u_c (
    .bits_i(c_i), .special_o(c_special), .zero_o(unused_c_zero),
    .sign_o(c_sign_d), .exp_o(c_exp_d), .sig_o(c_sig_d)
  );
  mfma_delay #(.Width(OutWidth + 1), .Depth(JoinDelay - CDelay)) u_c_delay (
    .clk_i, .en_i, .value_i({c_sign_d, c_exp_d, c_sig_d}), .value_o({c_sign_q, c_exp_q, c_sig_q})
  );

  localparam int Stages = JoinDelay + 1;

  // Its special code does not wait: it is ORed in by the stage that c enters.
  logic [2*Stages-1:0] c_specials;  // by stage
  assign c_specials = (2 * Stages)'(c_special) << 2 * CDelay;

  // Stage: merge.
  logic [1:0]             multiply_special_q, align_special_q, sum_special_q, merge_special_q;
  logic [SumExpWidth-1:0] sum_exp;
  logic [SumWidth-1:0]    sum;

  if (Groups == 1) begin : g_one_group
    // With nothing to align or add, keeping MergeBits needs no stage.
    logic [KeptWidth-1:0] kept;
    logic                 carry;
    mfma_align_signed #(
      .InWidth(GroupWidth), .KeptWidth(KeptWidth), .ShiftWidth(1), .Mode(MergeRound)
    ) u_keep (
      .value_i(group_sums), .shift_i(1'b0), .term_o(kept), .carry_o(carry)
    );
    assign sum_exp         = group_exps;
    assign sum             = SumWidth'($signed(kept)) + SumWidth'(carry);
    assign merge_special_q = sum_special_q;
  end else begin : g_merge
    mfma_late_merge #(
      .Groups(Groups), .ExpWidth(SumExpWidth), .GroupWidth(GroupWidth), .KeptWidth(KeptWidth),
      .SumWidth(SumWidth), .MergeRound(MergeRound)
    ) u_merge (
      .clk_i, .en_i, .exps_i(group_exps), .sums_i(group_sums), .exp_o(sum_exp), .sum_o(sum)
    );
    always_ff @(posedge clk_i) if (en_i) merge_special_q <= sum_special_q | c_specials[7:6];
  end

  // Stage: join.
  localparam int ScaledWidth = mfma_pkg::scaled_exp_bits(Unit);

  logic [ScaledWidth-1:0] scaled_exp;
  assign scaled_exp = sum_exp == '0 ? '0 : ScaledWidth'(32'(sum_exp) + 32'(scale_q));

  logic [1:0]            join_special_q;
  logic [ExpWidth-1:0]   exp;
  logic [TotalWidth-1:0] total;

  mfma_late_join #(.Unit(Unit), .IntBits(IntBits), .ExpWidth(ExpWidth)) u_join (
    .clk_i, .en_i, .c_sign_i(c_sign_q), .c_exp_i(c_exp_q), .c_sig_i(c_sig_q),
    .sum_exp_i(scaled_exp), .sum_i(sum), .exp_o(exp), .total_o(total)
  );

  always_ff @(posedge clk_i) begin
    if (en_i) begin
      multiply_special_q <= {|minus_inf, |plus_inf} | scale_special | c_specials[1:0];
      align_special_q    <= {|minus_overflow, |plus_overflow} | multiply_special_q
                            | c_specials[3:2];
      sum_special_q      <= align_special_q | c_specials[5:4];
      join_special_q     <= merge_special_q;
    end
  end

  // Stages: normalise and round.
  mfma_finish #(
    .Unit(Unit), .PositiveZero(1'b1), .NormBits(NormBits), .NormRound(MergeRound),
    .Signed(1'b1), .Width(TotalWidth), .MaxExp(MaxExp), .Offset(IntBits - 1)
  ) u_finish (
    .clk_i, .en_i, .special_i(join_special_q), .sign_i(total[TotalWidth-1]), .exp_i(exp),
    .value_i(total), .random_i, .d_o
  );

`ifdef MFMA_TRACE
  logic [63:0] trace [mfma_pkg::trace_slots_of(Unit)];

  // The first slot of each stage.
  localparam int Align     = 1 + 2 * Block + Groups;
  localparam int Sum       = Align + 1 + Block;
  localparam int Merge     = Sum + 1 + 2 * Groups;
  localparam int Join      = Merge + (Groups == 1 ? 0 : 3);
  localparam int Normalise = Join + 4;
  localparam int TermWidth = 3 + AlignBits;

  // The checkpoints show each exponent with the scales already in it.
  int trace_bias_q;
  always_ff @(posedge clk_i) if (en_i) trace_bias_q <= SumBias + ScaleBias - 32'(scale_d);

  for (genvar g = 0; g < Groups; g++) begin : g_trace_group
    for (genvar k = 0; k < Count; k++) begin : g_lane
      localparam int I = product_of(g, k);
      assign trace[1+I] = mfma_pkg::trace_signed(
          g_group[g].u_group.g_lane[k].sign_q, 64'(g_group[g].u_group.g_lane[k].sig_q));
      assign trace[1+Block+I] = mfma_pkg::trace_exp(
          32'(g_group[g].u_group.g_lane[k].exp_q), trace_bias_q);

      // The datapath stores only what the terms add up to, so the trace keeps its own copy.
      logic [63:0] term_q;
      always_ff @(posedge clk_i) begin
        if (en_i) term_q <= 64'($signed(g_group[g].u_group.terms[k*TermWidth +: TermWidth]))
                            + 64'(g_group[g].u_group.carries[k]);
      end
      assign trace[Align+1+I] = term_q;
    end
    assign trace[1+2*Block+g] = g_group[g].u_group.group_exp_q == '0 ? 64'(mfma_pkg::TraceNoExp)
        : mfma_pkg::trace_exp(32'(g_group[g].u_group.group_exp_q), trace_bias_q);
    assign {trace[Sum+2+2*g], trace[Sum+1+2*g]} = 128'($signed(g_group[g].u_group.sum_o));
  end

  if (Groups > 1) begin : g_trace_merge
    assign trace[Merge]                     = 64'(merge_special_q);
    assign {trace[Merge+2], trace[Merge+1]} = 128'($signed(sum));
  end

  assign trace[0]                       = 64'(multiply_special_q);
  assign trace[Align]                   = 64'(align_special_q);
  assign trace[Sum]                     = 64'(sum_special_q);
  assign trace[Join]                    = 64'(join_special_q);
  assign trace[Join+1]                  = mfma_pkg::trace_exp(32'(exp), OutBias);
  assign {trace[Join+3], trace[Join+2]} = 128'($signed(total));

  assign trace[Normalise]   = 64'(u_finish.special_q);
  assign trace[Normalise+1] = u_finish.trace_exp;
  assign trace[Normalise+2] = u_finish.trace_sig;
`endif
endmodule
