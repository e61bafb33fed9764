// Decides when the instruction at the input may issue. docs/core.md lists the rules.
module mfma_issue #(
  parameter int Arch = 3
) (
  input  logic                   clk_i, rst_ni,
  input  logic                   valid_i,
  output logic                   ready_o,
  input  logic                   is_matrix_i, is_vector_i, is_end_i, is_prefix_i,
  input  logic [3:0]             nop_count_i,
  input  mfma_core_pkg::matrix_t matrix_i,
  input  logic                   busy_i,  // a write is still to come
  output logic                   issue_o, issue_matrix_o, issue_vector_o,
  output logic                   idle_o
);
  localparam int Pass = mfma_core_pkg::Pass;

  // The most clocks that a matrix instruction waits past the `cycles` of one of another kind.
  localparam int Drain = Pass * mfma_architectures::drain_passes(Arch);

  // Clocks until any instruction, every matrix instruction and a vector instruction can issue.
  logic [6:0] any_wait_q, matrix_wait_q, vector_wait_q;
  logic [6:0] gap, change;
  logic       xdl_q, doubled_q;  // of the last matrix instruction
  logic       overlaps, busy;

  assign gap    = 7'(Pass) * (7'(nop_count_i) + 7'd1);
  assign change = Drain == 0                    ? '0
                : matrix_i.xdl && !xdl_q        ? 7'(Drain)
                : matrix_i.doubled != doubled_q ? 7'(Pass) : '0;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {any_wait_q, matrix_wait_q, vector_wait_q, xdl_q, doubled_q} <= '0;
    end else begin
      any_wait_q    <= mfma_core_pkg::count_down(issue_o ? gap : any_wait_q);
      matrix_wait_q <= mfma_core_pkg::count_down(issue_matrix_o ? matrix_i.cycles + 7'(Drain)
                                                                : matrix_wait_q);
      vector_wait_q <= mfma_core_pkg::count_down(issue_matrix_o ? matrix_i.vector_blocked
                                                                : vector_wait_q);
      if (issue_matrix_o) {xdl_q, doubled_q} <= {matrix_i.xdl, matrix_i.doubled};
    end
  end

  // No stall outlasts this.
  assign busy = busy_i || vector_wait_q != '0;

  mfma_overlap #(.Arch(Arch)) u_overlap (
    .clk_i, .rst_ni, .matrix_i, .issue_i(issue_matrix_o), .stall_o(overlaps)
  );

  logic stall_unit, stall_overlap, stall_vector, stall_end;
  assign stall_unit    = is_matrix_i && matrix_wait_q > 7'(Drain) - change;
  assign stall_overlap = is_matrix_i && overlaps;
  assign stall_vector  = is_vector_i && vector_wait_q != '0;
  assign stall_end     = is_end_i && busy;

  // A prefix is taken at once, and that is no issue.
  logic free;
  assign free           = any_wait_q == '0
                          && !(stall_unit || stall_overlap || stall_vector || stall_end);
  assign ready_o        = rst_ni && (is_prefix_i || free);
  assign issue_o        = valid_i && ready_o && !is_prefix_i;
  assign issue_matrix_o = issue_o && is_matrix_i;
  assign issue_vector_o = issue_o && is_vector_i;
  assign idle_o         = any_wait_q == '0 && !busy;
endmodule
