// Passes a rising edge only if en_i is high just before it. An idle block then costs no power, and
// no time in simulation. For a chip, replace this module's body with the library's clock gate.
module mfma_clock_gate (
  input  logic clk_i,
  input  logic en_i,
  output logic clk_o
);
  // The latch is closed while the clock is high, so the output cannot glitch.
  logic en_q;
  always_latch if (!clk_i) en_q = en_i;

  assign clk_o = clk_i && en_q;
endmodule
