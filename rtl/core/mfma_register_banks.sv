// The data of the register file: two banks, each with a memory for D and one for whole registers,
// and a copy of those for each of the reads. Every port carries a low and a high word, one from
// each bank; the low one is bank 0's unless the port is crossed. mfma_registers steers it.
module mfma_register_banks #(
  parameter  int Copies       = mfma_core_pkg::Units,  // lanes in a word, which are all alike
  parameter  int Ports        = 2,                     // for A and B
  parameter  int SharedClocks = 1,
  localparam int Reads        = Ports + 2,             // then the shared port, and C's
  localparam int Width        = Copies * mfma_core_pkg::Word,
  localparam int AtBits       = mfma_core_pkg::RegBits
) (
  input  logic                      clk_i,
  input  logic [2*Reads*AtBits-1:0] read_at_i,  // by port, and then by bank
  // With the data: whether the port is crossed, and for each bank whether D wrote the word last.
  // One vector for all would make a simulator evaluate them all whenever the host's changes.
  input  logic [3*Ports-1:0]        steer_i,
  input  logic [2:0]                steer_shared_i, steer_c_i,
  input  logic [1:0]                bypass_i,   // D writes C's word on this clock
  output logic [2*Ports*Width-1:0]  read_o,
  output logic [2*Width-1:0]        shared_o,
  output logic [Width-1:0]          c_low_o, c_high_o,
  input  logic [1:0]                d_i,
  input  logic [2*AtBits-1:0]       d_at_i,
  input  logic                      d_crossed_i,
  input  logic [Width-1:0]          d_low_i, d_high_i,
  input  logic                      whole_i,
  input  logic [AtBits-1:0]         whole_at_i,
  input  logic                      whole_crossed_i,
  input  logic [2*Width-1:0]        whole_data_i
);
  for (genvar b = 0; b < 2; b++) begin : g_write
    logic [Width-1:0] d, whole;

    assign d     = d_crossed_i == 1'(b) ? d_low_i : d_high_i;
    assign whole = whole_crossed_i == 1'(b) ? whole_data_i[0 +: Width]
                                            : whole_data_i[Width +: Width];
  end

  for (genvar p = 0; p < Reads; p++) begin : g_port
    localparam int Clocks = p == Ports ? SharedClocks : 1;

    logic [2:0]       steer;
    logic [Width-1:0] low, high;

    assign steer = p < Ports ? steer_i[3*(p%Ports) +: 3] : p == Ports ? steer_shared_i : steer_c_i;

    for (genvar b = 0; b < 2; b++) begin : g_bank
      logic [AtBits-1:0] at;
      logic [Width-1:0]  from_d, from_whole, word;

      assign at = read_at_i[(2*p + b)*AtBits +: AtBits];

      mfma_ram #(.Width(Width), .AtBits(AtBits), .ReadClocks(Clocks)) u_d (
        .clk_i, .write_i(d_i[b]), .write_at_i(d_at_i[b*AtBits +: AtBits]),
        .write_data_i(g_write[b].d), .read_at_i(at), .read_data_o(from_d)
      );

      mfma_ram #(.Width(Width), .AtBits(AtBits), .ReadClocks(Clocks)) u_whole (
        .clk_i, .write_i(whole_i), .write_at_i(whole_at_i),
        .write_data_i(g_write[b].whole), .read_at_i(at), .read_data_o(from_whole)
      );

      assign word = p == Reads - 1 && bypass_i[b] ? g_write[b].d : steer[b] ? from_d : from_whole;
    end

    assign low  = steer[2] ? g_bank[1].word : g_bank[0].word;
    assign high = steer[2] ? g_bank[0].word : g_bank[1].word;
  end

  for (genvar p = 0; p < Ports; p++) begin : g_operand
    assign read_o[2*p*Width +: 2*Width] = {g_port[p].high, g_port[p].low};
  end

  assign shared_o = {g_port[Ports].high, g_port[Ports].low};
  assign c_low_o  = g_port[Reads-1].low;
  assign c_high_o = g_port[Reads-1].high;
endmodule
