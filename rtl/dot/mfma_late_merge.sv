// The merge stage of the late family: aligns the groups' sums to the largest group exponent and
// adds them. Exponents run one clock ahead of the sums, on the way in and on the way out.
module mfma_late_merge #(
  parameter int Groups     = 2,
  parameter int ExpWidth   = 5,
  parameter int GroupWidth = 30,
  parameter int KeptWidth  = 30,  // of a group's sum once aligned; it may gain or lose low bits
  parameter int SumWidth   = 31,
  parameter int MergeRound = mfma_pkg::RoundRd
) (
  input  logic                         clk_i,
  input  logic                         en_i,
  input  logic [Groups*ExpWidth-1:0]   exps_i,  // 0 for a group that takes no part
  input  logic [Groups*GroupWidth-1:0] sums_i,
  output logic [ExpWidth-1:0]          exp_o,
  output logic [SumWidth-1:0]          sum_o
);
  logic [ExpWidth-1:0] exp_d;
  mfma_max_tree #(.Count(Groups), .Width(ExpWidth)) u_max (.values_i(exps_i), .max_o(exp_d));

  logic [Groups*KeptWidth-1:0] terms;
  logic [Groups-1:0]           carries;

  for (genvar g = 0; g < Groups; g++) begin : g_group
    logic [ExpWidth-1:0] shift_q;
    always_ff @(posedge clk_i) if (en_i) shift_q <= exp_d - exps_i[g*ExpWidth +: ExpWidth];

    mfma_align_signed #(
      .InWidth(GroupWidth), .KeptWidth(KeptWidth), .ShiftWidth(ExpWidth), .Mode(MergeRound)
    ) u_align (
      .value_i(sums_i[g*GroupWidth +: GroupWidth]), .shift_i(shift_q),
      .term_o(terms[g*KeptWidth +: KeptWidth]), .carry_o(carries[g])
    );
  end

  logic [SumWidth-1:0] sum_d;
  mfma_add_tree #(.Count(Groups), .Width(KeptWidth), .SumWidth(SumWidth)) u_sum (
    .terms_i(terms), .carries_i(carries), .sum_o(sum_d)
  );

  always_ff @(posedge clk_i) begin
    if (en_i) begin
      exp_o <= exp_d;
      sum_o <= sum_d;
    end
  end
endmodule
