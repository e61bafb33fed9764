// A memory with one write port and several read ports. A read takes its
// address a clock early, and sees the write of that clock. Synthesis makes a block RAM of it for
// each read port, unless one of them is immediate.
module mfma_ram #(
  parameter int Width     = 32,
  parameter int AtBits    = 9,
  parameter int Reads     = 1,
  parameter int Immediate = 0   // a bit for each read port that takes no clock
) (
  input  logic                    clk_i,
  input  logic                    write_i,
  input  logic [AtBits-1:0]       write_at_i,
  input  logic [Width-1:0]        write_data_i,
  input  logic [Reads*AtBits-1:0] read_at_i,
  output logic [Reads*Width-1:0]  read_data_o
);
  logic [Width-1:0] words_q [1 << AtBits];

  always_ff @(posedge clk_i) if (write_i) words_q[write_at_i] <= write_data_i;

  for (genvar p = 0; p < Reads; p++) begin : g_read
    logic [AtBits-1:0] at;

    if (Immediate[p]) begin : g_now
      assign at = read_at_i[p*AtBits +: AtBits];
    end else begin : g_early
      always_ff @(posedge clk_i) at <= read_at_i[p*AtBits +: AtBits];
    end

    assign read_data_o[p*Width +: Width] = words_q[at];
  end
endmodule
