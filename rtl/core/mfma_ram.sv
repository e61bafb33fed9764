// A memory with one write port and one read port. A read takes its address a clock early, and sees
// the write of that clock. Synthesis makes block RAM of it, unless it reads at once.
module mfma_ram #(
  parameter int Width      = 32,
  parameter int AtBits     = 9,
  parameter int ReadClocks = 1   // or 0
) (
  input  logic              clk_i,
  input  logic              write_i,
  input  logic [AtBits-1:0] write_at_i, read_at_i,
  input  logic [Width-1:0]  write_data_i,
  output logic [Width-1:0]  read_data_o
);
  logic [Width-1:0]  words_q [1 << AtBits];
  logic [AtBits-1:0] at;

  always_ff @(posedge clk_i) if (write_i) words_q[write_at_i] <= write_data_i;

  if (ReadClocks == 0) begin : g_now
    assign at = read_at_i;
  end else begin : g_early
    always_ff @(posedge clk_i) at <= read_at_i;
  end

  assign read_data_o = words_q[at];
endmodule
