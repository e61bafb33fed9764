// Feeds a netlist the blocks in blocks.txt, and writes its results to results.txt. While a block is
// measured, nets.txt gets a line with the settled value of every net after each edge of the clock.
`include "ports.svh"

module mfma_gates_tb;
  localparam int Patience = 200;  // clocks without a transfer
  localparam int Rough = 0, Smooth = 1, Measured = 2;  // of enum pace

  logic clk_i = 0, rst_ni = 0, valid_i = 0, ready_i = 1, ready_o, valid_o, taken;
  logic [`MFMA_OUT_WIDTH-1:0] d_o;
  `MFMA_DECLARE(logic)
  int blocks, results, nets, pace = Rough, waited = 0, seed = 1;

  @TOP@ dut (.*);

  task automatic sample;
    `include "probes.svh"
    $fwrite(nets, "\n");
  endtask

  // The caller has just set the inputs, after a rising edge.
  task automatic clock;
    ready_i = pace != Rough || $random(seed) % 4 != 0;
    #1 if (pace == Measured) sample();
    clk_i = 0;
    #1 if (pace == Measured) sample();
    taken = valid_i && ready_o;
    waited = taken ? 0 : waited + 1;
    if (rst_ni && valid_o && ready_i) $fdisplay(results, "%h", d_o);
    clk_i = 1;
    #1;
  endtask

  logic [`MFMA_IN_WIDTH-1:0] operands;

  initial begin
    blocks  = $fopen("blocks.txt", "r");
    results = $fopen("results.txt", "w");
    nets    = $fopen("nets.txt", "w");
    {`MFMA_OPERANDS} = '0;
    repeat (2) clock();
    rst_ni = 1;
    while (waited < Patience && $fscanf(blocks, "%d %b", pace, operands) == 2) begin
      valid_i = 0;
      if (pace == Rough && $random(seed) % 8 == 0) clock();
      {valid_i, `MFMA_OPERANDS} = {1'b1, operands};
      clock();
      while (taken !== 1 && waited < Patience) clock();
    end
    valid_i = 0;
    if (pace == Measured) pace = Smooth;
    repeat (Patience / 2) clock();
    $finish;
  end
endmodule
