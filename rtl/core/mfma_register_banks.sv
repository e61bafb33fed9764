// The data of the register file: two banks, each with a memory for D and one for whole registers.
// Every port carries a low and a high word, one from each bank; the low one is bank 0's unless the
// port is crossed. mfma_registers works out the addresses. The last read port is C's.
module mfma_register_banks #(
  parameter  int Copies    = mfma_core_pkg::Units,  // lanes in a word, which are all alike
  parameter  int Reads     = 4,
  parameter  int Immediate = 0,                     // as in mfma_ram
  localparam int Width     = Copies * mfma_core_pkg::Word,
  localparam int AtBits    = mfma_core_pkg::RegBits
) (
  input  logic                      clk_i,
  // By bank, and then by port.
  input  logic [2*Reads*AtBits-1:0] read_at_i,
  input  logic [2*Reads-1:0]        read_d_i,  // D wrote that word last
  input  logic [1:0]                bypass_i,  // D writes C's word on this clock
  input  logic [Reads-1:0]          read_crossed_i,
  output logic [Reads*2*Width-1:0]  read_data_o,
  input  logic [1:0]                d_i,
  input  logic [2*AtBits-1:0]       d_at_i,
  input  logic                      d_crossed_i,
  input  logic [Width-1:0]          d_low_i, d_high_i,
  input  logic                      whole_i,
  input  logic [AtBits-1:0]         whole_at_i,
  input  logic                      whole_crossed_i,
  input  logic [Width-1:0]          whole_low_i, whole_high_i
);
  for (genvar b = 0; b < 2; b++) begin : g_bank
    logic [Width-1:0]       d, whole;
    logic [Reads*Width-1:0] from_d, from_whole;

    assign d     = d_crossed_i == 1'(b) ? d_low_i : d_high_i;
    assign whole = whole_crossed_i == 1'(b) ? whole_low_i : whole_high_i;

    mfma_ram #(.Width(Width), .AtBits(AtBits), .Reads(Reads), .Immediate(Immediate)) u_d (
      .clk_i, .write_i(d_i[b]), .write_at_i(d_at_i[b*AtBits +: AtBits]), .write_data_i(d),
      .read_at_i(read_at_i[b*Reads*AtBits +: Reads*AtBits]), .read_data_o(from_d)
    );

    mfma_ram #(.Width(Width), .AtBits(AtBits), .Reads(Reads), .Immediate(Immediate)) u_whole (
      .clk_i, .write_i(whole_i), .write_at_i(whole_at_i), .write_data_i(whole),
      .read_at_i(read_at_i[b*Reads*AtBits +: Reads*AtBits]), .read_data_o(from_whole)
    );

    for (genvar p = 0; p < Reads; p++) begin : g_read
      logic [Width-1:0] word;
      assign word = p == Reads - 1 && bypass_i[b] ? d
                  : read_d_i[b*Reads + p]         ? from_d[p*Width +: Width]
                                                  : from_whole[p*Width +: Width];
    end
  end

  for (genvar p = 0; p < Reads; p++) begin : g_port
    assign read_data_o[2*p*Width +: Width] =
        read_crossed_i[p] ? g_bank[1].g_read[p].word : g_bank[0].g_read[p].word;
    assign read_data_o[(2*p + 1)*Width +: Width] =
        read_crossed_i[p] ? g_bank[0].g_read[p].word : g_bank[1].g_read[p].word;
  end
endmodule
