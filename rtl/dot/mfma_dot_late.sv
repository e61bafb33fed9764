// The late family (CDNA3): the products are added first, and c joins them afterwards.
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

  localparam int Count       = Block / Groups;
  localparam int SumExpWidth = mfma_pkg::product_exp_bits(Unit);
  localparam int SumBias     = mfma_pkg::product_bias(Unit);
  localparam int GroupWidth  = mfma_pkg::sum_width(Count, AlignBits, AlignRound);
  localparam int SumWidth    = mfma_pkg::sum_width(Block, AlignBits, AlignRound);
  localparam int IntBits     = SumWidth - AlignBits;
  localparam int TotalWidth  = 1 + IntBits + mfma_pkg::max(SumBits, CBits);

  // From the join on, exponents have the bias of OutFormat.
  localparam int OutBias   = mfma_pkg::bias(OutFormat);
  localparam int SumMaxExp = mfma_pkg::product_max_exp(Unit) - SumBias + OutBias;
  localparam int MaxExp    = mfma_pkg::max(SumMaxExp, mfma_pkg::max_exp(OutFormat));
  localparam int ExpWidth  = $clog2(MaxExp + 1);
  localparam int CExpBits  = mfma_pkg::exp_bits(OutFormat);
  localparam int CFracBits = mfma_pkg::frac_bits(OutFormat);

  // Stages: multiply, align and sum. Product i belongs to group i mod Groups.
  logic [Groups-1:0]             plus_inf, minus_inf, plus_overflow, minus_overflow;
  logic [Groups*SumExpWidth-1:0] group_exps;
  logic [Groups*GroupWidth-1:0]  group_sums;

  for (genvar g = 0; g < Groups; g++) begin : g_group
    logic [Count*AWidth-1:0] a;
    logic [Count*BWidth-1:0] b;
    for (genvar k = 0; k < Count; k++) begin : g_pick
      assign a[k*AWidth +: AWidth] = a_i[(k*Groups+g)*AWidth +: AWidth];
      assign b[k*BWidth +: BWidth] = b_i[(k*Groups+g)*BWidth +: BWidth];
    end

    mfma_late_group #(.Unit(Unit), .Count(Count)) u_group (
      .clk_i, .en_i, .a_i(a), .b_i(b),
      .special_o({minus_inf[g], plus_inf[g]}), .overflow_o({minus_overflow[g], plus_overflow[g]}),
      .exp_o(group_exps[g*SumExpWidth +: SumExpWidth]),
      .sum_o(group_sums[g*GroupWidth +: GroupWidth])
    );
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
  mfma_delay #(.Width(OutWidth + 1), .Depth((Groups == 1 ? 2 : 3) - CDelay)) u_c_delay (
    .clk_i, .en_i, .value_i({c_sign_d, c_exp_d, c_sig_d}), .value_o({c_sign_q, c_exp_q, c_sig_q})
  );

  // Its special code does not wait: it is ORed in by the stage that c enters.
  function automatic logic [1:0] at_stage(input int stage, input logic [1:0] special);
    at_stage = stage == CDelay ? special : mfma_pkg::Finite;
  endfunction

  // Stage: merge.
  logic [1:0]             multiply_special_q, align_special_q, sum_special_q, merge_special_q;
  logic [SumExpWidth-1:0] sum_exp;
  logic [SumWidth-1:0]    sum;

  if (Groups == 1) begin : g_one_group
    assign sum_exp         = group_exps;
    assign sum             = group_sums;
    assign merge_special_q = sum_special_q;
  end else begin : g_merge
    mfma_late_merge #(
      .Groups(Groups), .ExpWidth(SumExpWidth), .GroupWidth(GroupWidth), .SumWidth(SumWidth),
      .MergeRound(MergeRound)
    ) u_merge (
      .clk_i, .en_i, .exps_i(group_exps), .sums_i(group_sums), .exp_o(sum_exp), .sum_o(sum)
    );
    always_ff @(posedge clk_i) if (en_i) merge_special_q <= sum_special_q | at_stage(3, c_special);
  end

  // Stage: join.
  logic [1:0]            join_special_q;
  logic [ExpWidth-1:0]   exp;
  logic [TotalWidth-1:0] total;

  mfma_late_join #(.Unit(Unit), .IntBits(IntBits), .ExpWidth(ExpWidth)) u_join (
    .clk_i, .en_i, .c_sign_i(c_sign_q), .c_exp_i(c_exp_q), .c_sig_i(c_sig_q),
    .sum_exp_i(sum_exp), .sum_i(sum), .exp_o(exp), .total_o(total)
  );

  always_ff @(posedge clk_i) begin
    if (en_i) begin
      multiply_special_q <= {|minus_inf, |plus_inf} | at_stage(0, c_special);
      align_special_q    <= {|minus_overflow, |plus_overflow} | multiply_special_q
                            | at_stage(1, c_special);
      sum_special_q      <= align_special_q | at_stage(2, c_special);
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

  for (genvar g = 0; g < Groups; g++) begin : g_trace_group
    for (genvar k = 0; k < Count; k++) begin : g_lane
      localparam int I = k * Groups + g;
      assign trace[1+I] = mfma_pkg::trace_signed(
          g_group[g].u_group.g_lane[k].sign_q, 64'(g_group[g].u_group.g_lane[k].sig_q));
      assign trace[1+Block+I] = mfma_pkg::trace_exp(
          32'(g_group[g].u_group.g_lane[k].exp_q), SumBias);

      // The datapath stores only what the terms add up to, so the trace keeps its own copy.
      logic [63:0] term_q;
      always_ff @(posedge clk_i) begin
        if (en_i) term_q <= 64'($signed(g_group[g].u_group.terms[k*TermWidth +: TermWidth]))
                            + 64'(g_group[g].u_group.carries[k]);
      end
      assign trace[Align+1+I] = term_q;
    end
    assign trace[1+2*Block+g] = g_group[g].u_group.group_exp_q == '0 ? 64'(mfma_pkg::TraceNoExp)
        : mfma_pkg::trace_exp(32'(g_group[g].u_group.group_exp_q), SumBias);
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
