// The register file: v0 to v255, then a0 to a255, stored as halves of 32 lanes. A read takes its
// address a clock early, and a write is seen from the next clock.
//
// Half h of register r is word r of bank (h + r) % 2. So a whole register has one word in each
// bank, and so has one half of a pair of registers. A RAM has one write port, so each of the two
// writers has its own, and a table says which of them wrote each word last.
module mfma_registers #(
  parameter  int Ports        = 2,  // for A and B
  parameter  int SharedClocks = 1,  // if 0, that port reads at once, and nothing maps to block RAM
  localparam int RegBits      = mfma_core_pkg::RegBits,
  localparam int RegWidth     = mfma_core_pkg::RegWidth,
  localparam int HalfWidth    = mfma_core_pkg::HalfWidth
) (
  input  logic                      clk_i,
  input  logic                      en_i,  // of every write
  // Reads of a whole register.
  input  logic [Ports*RegBits-1:0]  read_regs_i,
  output logic [Ports*RegWidth-1:0] read_o,
  input  logic [RegBits-1:0]        shared_reg_i,
  output logic [RegWidth-1:0]       shared_o,
  // C: one half of a register. The high words are that half of the other of its pair or, if whole,
  // its own upper half. It also sees the D of its own clock.
  input  logic [RegBits-1:0]        c_reg_i,
  input  logic                      c_half_i, c_whole_i,
  output logic [HalfWidth-1:0]      c_low_o, c_high_o,
  // D, likewise. The high words are written only if wide or whole.
  input  mfma_core_pkg::d_write_t   d_write_i,
  input  logic [HalfWidth-1:0]      d_low_i, d_high_i,
  // A write of a whole register, which wins over D.
  input  logic                      whole_i,
  input  logic [RegBits-1:0]        whole_reg_i,
  input  logic [RegWidth-1:0]       whole_data_i
);
  localparam int Reads = Ports + 2;  // then the shared port, and C's

  logic [2*Reads*RegBits-1:0] read_at;
  logic [2*RegBits-1:0]       d_at;
  logic [1:0]                 has_d, write_d, bypass;
  logic                       d_crossed, write_whole;

  assign d_crossed   = d_write_i.first_reg[0] ^ d_write_i.half;
  assign write_d     = en_i ? has_d : '0;
  assign write_whole = en_i && whole_i;

  // By bank.
  function automatic logic [2*RegBits-1:0] words_of(input logic [RegBits-1:0] number,
                                                    input logic half, whole);
    words_of = whole ? {2{number}} : {number[RegBits-1:1], !half, number[RegBits-1:1], half};
  endfunction

  assign has_d = !d_write_i.valid                  ? 2'b00
               : d_write_i.wide || d_write_i.whole ? 2'b11 : 2'b01 << d_crossed;
  assign d_at  = words_of(d_write_i.first_reg, d_write_i.half, d_write_i.whole);

  logic [2*Ports*RegBits-1:0] operand_at;
  for (genvar p = 0; p < Ports; p++) begin : g_operand
    assign operand_at[2*p*RegBits +: 2*RegBits] = {2{read_regs_i[p*RegBits +: RegBits]}};
  end

  assign read_at = {words_of(c_reg_i, c_half_i, c_whole_i), {2{shared_reg_i}}, operand_at};

  for (genvar b = 0; b < 2; b++) begin : g_bank
    logic d_was_last_q [1 << RegBits];

    always_ff @(posedge clk_i) begin
      if (write_d[b])  d_was_last_q[d_at[b*RegBits +: RegBits]] <= 1'b1;
      if (write_whole) d_was_last_q[whole_reg_i]                <= 1'b0;
    end

    for (genvar p = 0; p < Reads; p++) begin : g_read
      logic [RegBits-1:0] at;
      logic               from_d;

      if (p == Ports && SharedClocks == 0) begin : g_now
        assign at = shared_reg_i;
      end else begin : g_early
        always_ff @(posedge clk_i) at <= read_at[(2*p + b)*RegBits +: RegBits];
      end

      assign from_d = d_was_last_q[at];
    end

    assign bypass[b] = has_d[b] && g_read[Reads-1].at == d_at[b*RegBits +: RegBits];
  end

  logic c_crossed_q;
  always_ff @(posedge clk_i) c_crossed_q <= c_reg_i[0] ^ c_half_i;

  for (genvar p = 0; p < Reads; p++) begin : g_port
    logic [2:0] steer;
    assign steer = {p == Reads - 1 ? c_crossed_q : g_bank[0].g_read[p].at[0],
                    g_bank[1].g_read[p].from_d, g_bank[0].g_read[p].from_d};
  end

  logic [3*Ports-1:0] steer_operands;
  for (genvar p = 0; p < Ports; p++) begin : g_steer
    assign steer_operands[3*p +: 3] = g_port[p].steer;
  end

  mfma_register_banks #(
    .Copies(mfma_core_pkg::Units), .Ports(Ports), .SharedClocks(SharedClocks)
  ) u_banks (
    .clk_i, .read_at_i(read_at), .bypass_i(bypass),
    .steer_i(steer_operands), .steer_shared_i(g_port[Ports].steer),
    .steer_c_i(g_port[Reads-1].steer), .read_o, .shared_o, .c_low_o, .c_high_o,
    .d_i(write_d), .d_at_i(d_at), .d_crossed_i(d_crossed), .d_low_i, .d_high_i,
    .whole_i(write_whole), .whole_at_i(whole_reg_i), .whole_crossed_i(whole_reg_i[0]),
    .whole_data_i
  );
endmodule
