// Holds a matrix instruction back from an earlier one's D where AMD's wait states are too few for
// a pipeline. These are the core's only interlocks on data.
module mfma_overlap #(
  parameter int Arch = 3
) (
  input  logic                   clk_i, rst_ni,
  input  mfma_core_pkg::matrix_t matrix_i,  // the one that waits
  input  logic                   issue_i,
  output logic                   stall_o
);
  localparam int RegBits    = mfma_core_pkg::RegBits;
  localparam bit ShortWaits = mfma_architectures::short_waits(Arch) != 0;
  localparam int Producers  = 2;  // any older one has finished

  // Clocks past a producer's `cycles` until a consumer can issue. C is read a pass after A and B.
  localparam int CWait  = mfma_core_pkg::Depth;
  localparam int AbWait = CWait + mfma_core_pkg::Pass;

  function automatic logic overlap(input logic [RegBits-1:0] x, input logic [5:0] x_count,
                                   input logic [RegBits-1:0] y, input logic [5:0] y_count);
    overlap = 32'(x) < 32'(y) + 32'(y_count) && 32'(y) < 32'(x) + 32'(x_count);
  endfunction

  // The fields by name, since Yosys cannot reach into a struct from a generate block.
  logic [RegBits-1:0] a_reg, b_reg, c_reg, d_reg;
  logic [5:0]         regs_a, regs_b, regs_c;
  logic [6:0]         cycles;
  logic               c_inline, xdl, f64, unused_fields;

  assign {a_reg, regs_a} = {matrix_i.a_reg, matrix_i.regs_a};
  assign {b_reg, regs_b} = {matrix_i.b_reg, matrix_i.regs_b};
  assign {c_reg, regs_c} = {matrix_i.c_reg, matrix_i.regs_c};
  assign {d_reg, cycles} = {matrix_i.d_reg, matrix_i.cycles};
  assign {c_inline, xdl} = {matrix_i.c_inline, matrix_i.xdl};
  assign f64             = matrix_i.format == mfma_instructions::F64;
  assign unused_fields   = ^matrix_i;

  // Each issue takes the place of the oldest producer.
  logic [$clog2(Producers)-1:0] oldest_q;
  logic [Producers-1:0]         stalls;

  always_ff @(posedge clk_i) begin
    if (!rst_ni)      oldest_q <= '0;
    else if (issue_i) oldest_q <= oldest_q + 1'b1;
  end

  for (genvar p = 0; p < Producers; p++) begin : g_producer
    logic [RegBits-1:0] d_reg_q;
    logic [5:0]         regs_d_q;
    logic [6:0]         cycles_q;
    logic [6:0]         left_q;  // clocks until A or B can be this D
    logic               f64_q, load;

    assign load = issue_i && 32'(oldest_q) == p;

    always_ff @(posedge clk_i) begin
      if (!rst_ni)   left_q <= '0;
      else if (load) left_q <= cycles + 7'(AbWait - 1);
      else           left_q <= mfma_core_pkg::count_down(left_q);

      if (load) {d_reg_q, regs_d_q, cycles_q, f64_q} <= {d_reg, regs_c, cycles, f64};
    end

    // A C that is exactly this D is read in the order and at the pace at which it is written.
    logic ab_early, c_early, c_in_step;
    assign ab_early  = left_q != '0 && (overlap(a_reg, regs_a, d_reg_q, regs_d_q)
                                        || overlap(b_reg, regs_b, d_reg_q, regs_d_q));
    assign c_early   = left_q > 7'(AbWait - CWait) && !c_inline
                       && overlap(c_reg, regs_c, d_reg_q, regs_d_q);
    assign c_in_step = c_reg == d_reg_q && regs_c == regs_d_q && cycles == cycles_q;
    assign stalls[p] = ShortWaits ? ab_early || (c_early && !c_in_step) : c_early && f64_q && xdl;
  end

  assign stall_o = |stalls;
endmodule
