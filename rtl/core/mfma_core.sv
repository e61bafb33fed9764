// One SIMD's matrix unit with its registers. docs/core.md gives the ports, and what happens on
// every clock.
module mfma_core #(
  parameter  int Arch       = 3,   // CDNA1 to CDNA4
  parameter  int Formats    = -1,  // a bit for each format that it has dot units for
  parameter  int GateClocks = 1,   // 0 gives clock enables, for an FPGA
  parameter  int HostClocks = 0,   // that the host's read takes; block RAM needs 1
  localparam int RegBits    = mfma_core_pkg::RegBits,
  localparam int RegWidth   = mfma_core_pkg::RegWidth,
  localparam int HalfWidth  = mfma_core_pkg::HalfWidth
) (
`ifdef MFMA_CORE_TRACE
  output logic                 trace_d_valid_o, trace_d_half_o, trace_d_wide_o, trace_v_valid_o,
  output logic [RegBits-1:0]   trace_d_reg_o, trace_v_reg_o,
  output logic [HalfWidth-1:0] trace_d_low_o, trace_d_high_o,
  output logic [RegWidth-1:0]  trace_v_data_o,
`endif
  input  logic                 clk_i,
  input  logic                 rst_ni,  // synchronous
  input  logic                 valid_i,
  output logic                 ready_o,
  input  logic [63:0]          word_i,
  input  logic                 fp16_ovfl_i,
  output logic                 illegal_o,
  output logic                 idle_o,
  // While idle.
  input  logic [RegBits-1:0]   host_reg_i,
  output logic [RegWidth-1:0]  host_rdata_o,
  input  logic                 host_write_i,
  input  logic [RegWidth-1:0]  host_wdata_i
);
  // The module does not exist; as in mfma_pipeline, its name is the message.
  if (mfma_architectures::block_width(Arch) == 0) begin : g_illegal_arch
    mfma_illegal_Arch u_stop ();
  end

  localparam int Ports = mfma_core_pkg::ports(Arch);

  mfma_core_pkg::matrix_t matrix;
  mfma_core_pkg::vector_t move;
  mfma_core_pkg::prefix_t prefix;
  logic                   is_matrix, is_vector, is_end, is_prefix;
  logic [3:0]             nop_count;

  mfma_decoder #(.Arch(Arch), .Formats(Formats)) u_decoder (
    .word_i, .prefix_i(prefix), .fp16_ovfl_i, .is_matrix_o(is_matrix), .is_vector_o(is_vector),
    .is_end_o(is_end), .is_prefix_o(is_prefix), .illegal_o, .nop_count_o(nop_count),
    .matrix_o(matrix), .vector_o(move)
  );

  logic issue, issue_matrix, issue_vector, matrix_busy, vector_busy;

  mfma_issue #(.Arch(Arch)) u_issue (
    .clk_i, .rst_ni, .valid_i, .ready_o, .is_matrix_i(is_matrix), .is_vector_i(is_vector),
    .is_end_i(is_end), .is_prefix_i(is_prefix), .nop_count_i(nop_count), .matrix_i(matrix),
    .busy_i(matrix_busy || vector_busy), .issue_o(issue), .issue_matrix_o(issue_matrix),
    .issue_vector_o(issue_vector), .idle_o
  );

  mfma_prefix u_prefix (
    .clk_i, .rst_ni, .word_i, .take_i(valid_i && is_prefix), .issue_i(issue), .prefix_o(prefix)
  );

  mfma_core_pkg::d_write_t   d_write;
  logic                      c_half, c_whole, reads_scales;
  logic [RegBits-1:0]        c_reg, scales_reg;
  logic [Ports*RegBits-1:0]  read_regs;
  logic [Ports*RegWidth-1:0] operands;
  logic [RegWidth-1:0]       shared;
  logic [HalfWidth-1:0]      c_low, c_high, d_low, d_high;

  mfma_matrix_unit #(.Arch(Arch), .Formats(Formats), .GateClocks(GateClocks != 0)) u_matrix (
    .clk_i, .rst_ni, .issue_i(issue_matrix), .matrix_i(matrix), .busy_o(matrix_busy),
    .read_regs_o(read_regs), .read_i(operands),
    .reads_scales_o(reads_scales), .scales_reg_o(scales_reg), .shared_i(shared),
    .c_reg_o(c_reg), .c_half_o(c_half), .c_whole_o(c_whole), .c_low_i(c_low), .c_high_i(c_high),
    .d_write_o(d_write), .d_low_o(d_low), .d_high_o(d_high)
  );

  logic                vector_write;
  logic [RegBits-1:0]  vector_reg;
  logic [RegWidth-1:0] vector_data;

  mfma_vector_unit #(.Arch(Arch)) u_vector (
    .clk_i, .rst_ni, .vector_i(move), .issue_i(issue_vector),
    .busy_o(vector_busy), .read_i(shared),
    .write_o(vector_write), .write_reg_o(vector_reg), .write_data_o(vector_data)
  );

  // One read port is shared: an instruction has it on the clock after its issue, on the next too if
  // it can have scales, and the host on every other.
  logic [RegBits-1:0] claimed_reg, shared_reg;
  logic               claims, host_writes;

  assign claims       = issue_matrix || issue_vector || (rst_ni && reads_scales);
  assign claimed_reg  = reads_scales ? scales_reg : is_matrix ? matrix.index_reg : move.source_reg;
  assign host_rdata_o = shared;
  assign host_writes  = host_write_i && idle_o;

  if (HostClocks == 0) begin : g_host_now
    logic [RegBits-1:0] claimed_reg_q;
    logic               claimed_q;

    always_ff @(posedge clk_i) {claimed_q, claimed_reg_q} <= {claims, claimed_reg};
    assign shared_reg = claimed_q ? claimed_reg_q : host_reg_i;
  end else begin : g_host_early
    assign shared_reg = claims ? claimed_reg : host_reg_i;
  end

  mfma_registers #(.Ports(Ports), .SharedClocks(HostClocks)) u_registers (
    .clk_i, .en_i(rst_ni),
    .read_regs_i(read_regs), .read_o(operands), .shared_reg_i(shared_reg), .shared_o(shared),
    .c_reg_i(c_reg), .c_half_i(c_half), .c_whole_i(c_whole), .c_low_o(c_low), .c_high_o(c_high),
    .d_write_i(d_write), .d_low_i(d_low), .d_high_i(d_high),
    .whole_i(vector_write || host_writes), .whole_reg_i(host_writes ? host_reg_i : vector_reg),
    .whole_data_i(host_writes ? host_wdata_i : vector_data)
  );

`ifdef MFMA_CORE_TRACE
  assign trace_d_valid_o = rst_ni && d_write.valid;
  assign trace_d_reg_o   = d_write.first_reg;
  assign trace_d_half_o  = d_write.half;
  assign trace_d_wide_o  = d_write.wide || d_write.whole;
  assign trace_d_low_o   = d_low;
  assign trace_d_high_o  = d_high;
  assign trace_v_valid_o = rst_ni && vector_write;
  assign trace_v_reg_o   = vector_reg;
  assign trace_v_data_o  = vector_data;
`endif
endmodule
