// Bits new random bits on each enabled clock, from a linear-feedback shift register that takes
// Bits steps at once. Its period, 2^Length - 1, is a prime, so any number of steps keeps it.
module mfma_random #(
  parameter int Bits = 8
) (
  input  logic            clk_i, rst_ni, en_i,
  output logic [Bits-1:0] random_o
);
  localparam int Length = Bits <= 31 ? 31 : 89;
  localparam int Tap    = Bits <= 31 ? 28 : 51;

  logic [Length-1:0] state_d, state_q;

  always_comb begin
    state_d = state_q;
    for (int i = 0; i < Bits; i++)
      state_d = {state_d[Length-2:0], state_d[Length-1] ^ state_d[Tap-1]};
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni)   state_q <= Length'(32'h4f1bbcdd);
    else if (en_i) state_q <= state_d;
  end

  assign random_o = state_q[Bits-1:0];
endmodule
