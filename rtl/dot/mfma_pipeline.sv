// A unit's pipeline. It owns the handshake around the family's datapath.
module mfma_pipeline #(
  parameter      Unit     = mfma_pkg::DefaultUnit,
  parameter  int CDelay   = 0,  // as in mfma_datapath
  localparam int Block    = mfma_pkg::get(Unit, mfma_pkg::Block),
  localparam int AWidth   = mfma_pkg::width_of(Unit, mfma_pkg::AFormat),
  localparam int BWidth   = mfma_pkg::width_of(Unit, mfma_pkg::BFormat),
  localparam int OutWidth = mfma_pkg::width_of(Unit, mfma_pkg::OutFormat),
  localparam int Latency  = mfma_pkg::latency_of(Unit)
) (
  input  logic                    clk_i, rst_ni, valid_i, ready_i,
  output logic                    ready_o, valid_o,
  input  logic [Block*AWidth-1:0] a_i,
  input  logic [Block*BWidth-1:0] b_i,
  input  logic [OutWidth-1:0]     c_i,
  input  logic [7:0]              scale_a_i, scale_b_i,
  output logic [OutWidth-1:0]     d_o
);
  // All stages move together. Data registers have no reset: they mean nothing unless valid.
  logic               advance;
  logic [Latency-1:0] valid_q;

  assign valid_o = valid_q[Latency-1];
  assign advance = !valid_o || ready_i;
  assign ready_o = rst_ni && advance;

  always_ff @(posedge clk_i) begin
    if (!rst_ni)      valid_q <= '0;
    else if (advance) valid_q <= {valid_q[Latency-2:0], valid_i};
  end

  mfma_datapath #(.Unit(Unit), .CDelay(CDelay)) u_block (.en_i(advance), .random_i(1'b0), .*);
endmodule
