// Carries a value past Depth stages that do not use it.
module mfma_delay #(
  parameter int Width = 1,
  parameter int Depth = 1   // 0 makes it a wire
) (
  input  logic             clk_i,
  input  logic             en_i,
  input  logic [Width-1:0] value_i,
  output logic [Width-1:0] value_o
);
  for (genvar s = 0; s < Depth; s++) begin : g_stage
    logic [Width-1:0] value_q;
    if (s == 0) begin : g_first
      always_ff @(posedge clk_i) if (en_i) value_q <= value_i;
    end else begin : g_next
      always_ff @(posedge clk_i) if (en_i) value_q <= g_stage[s-1].value_q;
    end
  end

  if (Depth == 0) begin : g_wire
    logic unused_clock;
    assign unused_clock = clk_i ^ en_i;
    assign value_o      = value_i;
  end else begin : g_last
    assign value_o = g_stage[Depth-1].value_q;
  end
endmodule
