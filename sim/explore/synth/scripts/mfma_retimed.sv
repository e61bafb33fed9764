// The unit's logic with `MFMA_STAGES registers after it. ABC moves all but the last into the logic.
`include "ports.svh"

module mfma_movable (
  input  logic                       clk_i, en_i,
  input  logic [`MFMA_IN_WIDTH-1:0]  operands_i,
  output logic [`MFMA_OUT_WIDTH-1:0] result_o
);
  localparam int Width = `MFMA_OUT_WIDTH;

  `MFMA_DECLARE(logic)
  logic [`MFMA_STAGES*Width-1:0] chain;

  assign {`MFMA_OPERANDS} = operands_i;
  mfma_logic u_logic (`MFMA_CONNECT, .d_o(chain[0 +: Width]));
  for (genvar s = 1; s < `MFMA_STAGES; s++) begin : g_stage
    always_ff @(posedge clk_i) if (en_i) chain[s*Width +: Width] <= chain[(s-1)*Width +: Width];
  end
  assign result_o = chain[(`MFMA_STAGES-1)*Width +: Width];
endmodule

// The handshake is that of mfma_pipeline.
module @TOP@ (clk_i, rst_ni, valid_i, ready_o, `MFMA_OPERANDS, valid_o, ready_i, d_o);
  input  logic                       clk_i, rst_ni, valid_i, ready_i;
  output logic                       ready_o, valid_o;
  output logic [`MFMA_OUT_WIDTH-1:0] d_o;
  `MFMA_DECLARE(input logic)

  logic                       advance;
  logic [`MFMA_STAGES-1:0]    valid_q;
  logic [`MFMA_OUT_WIDTH-1:0] result;

  assign valid_o = valid_q[`MFMA_STAGES-1];
  assign advance = !valid_o || ready_i;
  assign ready_o = rst_ni && advance;

  mfma_movable u_movable (.clk_i, .en_i(advance), .operands_i({`MFMA_OPERANDS}), .result_o(result));

  always_ff @(posedge clk_i) begin
    if (!rst_ni)      valid_q <= '0;
    else if (advance) valid_q <= `MFMA_STAGES'({valid_q, valid_i});
    if (advance) d_o <= result;
  end
endmodule
