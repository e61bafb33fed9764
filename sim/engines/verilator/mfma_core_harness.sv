// What Verilator builds: mfma_core with its trace ports. MFMA_WAVES adds what a waveform shows.
module mfma_core_harness #(
  parameter  int Arch      = 3,
  localparam int RegBits   = mfma_core_pkg::RegBits,
  localparam int RegWidth  = mfma_core_pkg::RegWidth,
  localparam int HalfWidth = mfma_core_pkg::HalfWidth
) (
`ifdef MFMA_WAVES
  input  logic [31:0]          line_i,
  input  logic [7:0]           mnemonic_i [32],
  input  logic                 model_d_valid_i,
  input  logic [63:0]          model_d_i [mfma_core_pkg::Lanes],
`endif
  input  logic                 clk_i, rst_ni, valid_i, fp16_ovfl_i,
  input  logic [63:0]          word_i,
  output logic                 ready_o, illegal_o, idle_o,
  input  logic [RegBits-1:0]   host_reg_i,
  output logic [RegWidth-1:0]  host_rdata_o,
  input  logic                 host_write_i,
  input  logic [RegWidth-1:0]  host_wdata_i,
  output logic                 trace_d_valid_o, trace_d_half_o, trace_d_wide_o, trace_v_valid_o,
  output logic [RegBits-1:0]   trace_d_reg_o, trace_v_reg_o,
  output logic [HalfWidth-1:0] trace_d_low_o, trace_d_high_o,
  output logic [RegWidth-1:0]  trace_v_data_o
);
  mfma_core #(.Arch(Arch)) core (.*);

`ifdef MFMA_WAVES
  mfma_core_view #(.Arch(Arch)) view (.*);
`endif
endmodule
