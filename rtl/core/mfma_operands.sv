// Copies A, B, the sparse index and the scales out of the register file in the clocks after an
// issue, since the next instruction may overwrite them. What comes in the first two clocks waits in
// a second set of registers, because the instruction before uses the first until the third ends.
module mfma_operands #(
  parameter  int Arch     = 3,
  localparam int Ports    = mfma_core_pkg::ports(Arch),
  localparam int ARegs    = mfma_core_pkg::a_regs(Arch),
  localparam int BRegs    = mfma_core_pkg::b_regs(Arch),
  localparam int Lanes    = mfma_core_pkg::Lanes,
  localparam int RegBits  = mfma_core_pkg::RegBits,
  localparam int RegWidth = mfma_core_pkg::RegWidth
) (
  input  logic                      clk_i,
  input  logic [4:1]                fetch_i,       // bit n is set n clocks after the issue
  input  mfma_core_pkg::matrix_t    matrix_i,      // of that issue
  input  logic [RegBits-1:0]        next_a_reg_i,  // of an issue on this clock
  output logic [Ports*RegBits-1:0]  read_regs_o,   // a clock before their data
  input  logic [Ports*RegWidth-1:0] read_i,
  input  logic [RegWidth-1:0]       shared_i,      // the index or A's scales, and then B's
  output logic [ARegs*RegWidth-1:0] a_o,
  output logic [BRegs*RegWidth-1:0] b_o,
  output logic [RegWidth-1:0]       index_o,       // only if sparse
  output logic [8*Lanes-1:0]        a_scales_o, b_scales_o
);
  localparam int Word    = mfma_core_pkg::Word;
  localparam bit Doubles = mfma_core_pkg::has_doubled(Arch);

  // The fields by name, since Yosys cannot reach into a struct from a generate block.
  logic [RegBits-1:0] a_reg, b_reg;
  logic [5:0]         regs_a, regs_b;
  logic [1:0]         a_byte, b_byte;
  logic               scaled, unused_fields;

  assign {a_reg, regs_a, a_byte} = {matrix_i.a_reg, matrix_i.regs_a, matrix_i.scale_a_byte};
  assign {b_reg, regs_b, b_byte} = {matrix_i.b_reg, matrix_i.regs_b, matrix_i.scale_b_byte};
  assign scaled                  = matrix_i.scaled;
  assign unused_fields           = ^{matrix_i, fetch_i, scaled, a_byte, b_byte};

  // The ports read A, then B, and then the rest: B's on the first two, and A's on the other two.
  for (genvar p = 0; p < Ports; p++) begin : g_port
    logic [RegBits-1:0] rest;
    assign rest = (p < 2 ? b_reg : a_reg) + RegBits'(Ports + p % 2);
    assign read_regs_o[p*RegBits +: RegBits] =
        fetch_i[2]            ? rest
      : fetch_i[3] && Doubles ? rest + RegBits'(2)
                              : (fetch_i[1] ? b_reg : next_a_reg_i) + RegBits'(p);
  end

  for (genvar side = 0; side < 2; side++) begin : g_side
    logic [5:0] regs;
    assign regs = side == 0 ? regs_a : regs_b;

    for (genvar r = 0; r < (side == 0 ? ARegs : BRegs); r++) begin : g_reg
      logic [RegWidth-1:0] value_q;

      if (r < Ports) begin : g_early
        // An operand of one register gets zeros for a second, which fill a short block with +0.
        logic [RegWidth-1:0] early_q;

        always_ff @(posedge clk_i) begin
          if (fetch_i[3]) value_q <= early_q;
          if (fetch_i[1+side])
            early_q <= r == 1 && regs == 6'd1 ? '0 : read_i[r*RegWidth +: RegWidth];
        end
      end else begin : g_rest
        localparam int Clock = 3 + (r - Ports) / 2;
        localparam int Port  = (side == 0 ? 2 : 0) + r % 2;

        always_ff @(posedge clk_i) begin
          if (fetch_i[Clock] && regs > 6'(r)) value_q <= read_i[Port*RegWidth +: RegWidth];
        end
      end

      if (side == 0) begin : g_a
        assign a_o[r*RegWidth +: RegWidth] = value_q;
      end else begin : g_b
        assign b_o[r*RegWidth +: RegWidth] = value_q;
      end
    end
  end

  logic [RegWidth-1:0] shared_q;

  always_ff @(posedge clk_i) begin
    if (fetch_i[3] && matrix_i.sparse) index_o <= shared_q;
    if (fetch_i[1]) shared_q <= shared_i;
  end

  function automatic logic [8*Lanes-1:0] bytes_of(input logic [RegWidth-1:0] lanes,
                                                  input logic [1:0]          number);
    logic [Word-1:0] word;
    for (int lane = 0; lane < Lanes; lane++) begin
      word                  = lanes[lane*Word +: Word];
      bytes_of[8*lane +: 8] = word[8*number +: 8];
    end
  endfunction

  // A form without scales has 1 for each.
  if (Doubles) begin : g_scales
    logic [8*Lanes-1:0] b_scales_q;

    always_ff @(posedge clk_i) begin
      if (fetch_i[3]) begin
        a_scales_o <= scaled ? bytes_of(shared_q, a_byte) : {Lanes{8'h7f}};
        b_scales_o <= scaled ? b_scales_q : {Lanes{8'h7f}};
      end
      if (fetch_i[2]) b_scales_q <= bytes_of(shared_i, b_byte);
    end
  end else begin : g_no_scales
    assign a_scales_o = '0;
    assign b_scales_o = '0;
  end
endmodule
