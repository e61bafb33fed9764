// The register file: v0 to v255, then a0 to a255, stored as halves of 32 lanes. A read takes its
// address a clock early, and a write is seen from the next clock.
//
// Half h of register r is word r of bank (h + r) % 2. So a whole register has one word in each
// bank, and so has one half of a pair of registers. A RAM has one write port, so each of the two
// writers has its own, and a table says which of them wrote each word last.
module mfma_registers #(
  parameter  int Read2Clocks = 1,  // if 0, that port reads at once, and nothing maps to block RAM
  localparam int RegBits     = mfma_core_pkg::RegBits,
  localparam int RegWidth    = mfma_core_pkg::RegWidth,
  localparam int HalfWidth   = mfma_core_pkg::HalfWidth
) (
  input  logic                    clk_i,
  input  logic                    en_i,  // of every write
  // Three reads of a whole register.
  input  logic [RegBits-1:0]      read0_reg_i, read1_reg_i, read2_reg_i,
  output logic [RegWidth-1:0]     read0_o, read1_o, read2_o,
  // C: one half of a register, and of the other of its pair. It also sees the D of its own clock.
  input  logic [RegBits-1:0]      c_reg_i,
  input  logic                    c_half_i,
  output logic [HalfWidth-1:0]    c_low_o, c_high_o,
  // D: one half of a register, and of the other of its pair if wide.
  input  mfma_core_pkg::d_write_t d_write_i,
  input  logic [HalfWidth-1:0]    d_low_i, d_high_i,
  // A write of a whole register, which wins over D.
  input  logic                    whole_i,
  input  logic [RegBits-1:0]      whole_reg_i,
  input  logic [RegWidth-1:0]     whole_data_i
);
  localparam int Reads     = 4;
  localparam int Immediate = Read2Clocks == 0 ? 1 << 2 : 0;

  logic [2*Reads*RegBits-1:0] read_at;
  logic [2*RegBits-1:0]       d_at;
  logic [2*Reads-1:0]         read_d;
  logic [Reads-1:0]           crossed;
  logic [1:0]                 write_d, bypass;
  logic                       d_crossed, write_whole;

  assign d_crossed   = d_write_i.first_reg[0] ^ d_write_i.half;
  assign write_whole = en_i && whole_i;

  for (genvar b = 0; b < 2; b++) begin : g_bank
    logic [RegBits-1:0] c_word, d_word;
    logic               d_was_last_q [1 << RegBits];

    assign c_word     = {c_reg_i[RegBits-1:1], c_half_i ^ 1'(b)};
    assign d_word     = {d_write_i.first_reg[RegBits-1:1], d_write_i.half ^ 1'(b)};
    assign write_d[b] = en_i && d_write_i.valid && (d_write_i.wide || d_crossed == 1'(b));

    assign d_at[b*RegBits +: RegBits]                = d_word;
    assign read_at[b*Reads*RegBits +: Reads*RegBits] = {c_word, read2_reg_i, read1_reg_i,
                                                        read0_reg_i};

    always_ff @(posedge clk_i) begin
      if (write_d[b])  d_was_last_q[d_word]      <= 1'b1;
      if (write_whole) d_was_last_q[whole_reg_i] <= 1'b0;
    end

    for (genvar p = 0; p < Reads; p++) begin : g_read
      logic [RegBits-1:0] at;

      if (Immediate[p]) begin : g_now
        assign at = read_at[(b*Reads + p)*RegBits +: RegBits];
      end else begin : g_early
        always_ff @(posedge clk_i) at <= read_at[(b*Reads + p)*RegBits +: RegBits];
      end

      assign read_d[b*Reads + p] = d_was_last_q[at];
    end

    assign bypass[b] = write_d[b] && g_read[Reads-1].at == d_word;
  end

  for (genvar p = 0; p < Reads - 1; p++) begin : g_whole
    assign crossed[p] = g_bank[0].g_read[p].at[0];
  end

  logic c_crossed_q;
  always_ff @(posedge clk_i) c_crossed_q <= c_reg_i[0] ^ c_half_i;
  assign crossed[Reads-1] = c_crossed_q;

  logic [Reads*RegWidth-1:0] data;

  mfma_register_banks #(
    .Copies(mfma_core_pkg::Units), .Reads(Reads), .Immediate(Immediate)
  ) u_banks (
    .clk_i, .read_at_i(read_at), .read_d_i(read_d), .bypass_i(bypass), .read_crossed_i(crossed),
    .read_data_o(data),
    .d_i(write_d), .d_at_i(d_at), .d_crossed_i(d_crossed), .d_low_i, .d_high_i,
    .whole_i(write_whole), .whole_at_i(whole_reg_i), .whole_crossed_i(whole_reg_i[0]),
    .whole_low_i(whole_data_i[0 +: HalfWidth]), .whole_high_i(whole_data_i[HalfWidth +: HalfWidth])
  );

  assign read0_o  = data[0 +: RegWidth];
  assign read1_o  = data[RegWidth +: RegWidth];
  assign read2_o  = data[2*RegWidth +: RegWidth];
  assign c_low_o  = data[3*RegWidth +: HalfWidth];
  assign c_high_o = data[3*RegWidth + HalfWidth +: HalfWidth];
endmodule
