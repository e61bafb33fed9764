// Names every port and parameter of the first release's two tops. Lint fails on a port that is
// gone, new or of another width.
module client (
  input  logic          clk_i, rst_ni, valid_i, ready_i, fp16_ovfl_i, host_write_i,
  input  logic [63:0]   a_i, word_i,
  input  logic [31:0]   b_i, c_i,
  input  logic [8:0]    host_reg_i,
  input  logic [2047:0] host_wdata_i,
  output logic          dot_ready_o, valid_o, ready_o, illegal_o, idle_o,
  output logic [31:0]   d_o,
  output logic [2047:0] host_rdata_o
);
  mfma_dot #(
    .Family(mfma_pkg::FamilyLate), .AFormat(mfma_pkg::F16), .BFormat(mfma_pkg::Fp8),
    .OutFormat(mfma_pkg::F32), .Block(4), .Saturate(0), .Round(mfma_pkg::RoundRne), .OutBits(23),
    .Flush(0), .NanAllOnes(1), .AlignBits(24), .AlignRound(mfma_pkg::RoundRz), .Groups(2),
    .SumBits(32), .CBits(24), .NormBits(31), .MergeRound(mfma_pkg::RoundRd),
    .CCutoff(mfma_pkg::NoCCutoff), .ExpFloor(mfma_pkg::NoExpFloor)
  ) u_dot (
    .clk_i, .rst_ni, .valid_i, .ready_o(dot_ready_o), .a_i, .b_i, .c_i, .valid_o, .ready_i, .d_o
  );

  mfma_core #(.Arch(1)) u_core (
    .clk_i, .rst_ni, .valid_i, .ready_o, .word_i, .fp16_ovfl_i, .illegal_o, .idle_o,
    .host_reg_i, .host_rdata_o, .host_write_i, .host_wdata_i
  );
endmodule
