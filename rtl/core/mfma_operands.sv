// Copies A, B and the sparse index out of the register file in the three clocks after an issue,
// since the next instruction may overwrite them. They are gathered in a second set of registers,
// because the instruction before uses the first until the third clock ends.
module mfma_operands #(
  localparam int RegBits  = mfma_core_pkg::RegBits,
  localparam int RegWidth = mfma_core_pkg::RegWidth
) (
  input  logic                   clk_i,
  input  logic [3:1]             fetch_i,   // bit n is set n clocks after the issue
  input  mfma_core_pkg::matrix_t matrix_i,  // of that issue
  input  logic [RegBits-1:0]     next_a_reg_i,              // of an issue on this clock
  output logic [RegBits-1:0]     read0_reg_o, read1_reg_o,  // a clock before their data
  input  logic [RegWidth-1:0]    read0_i, read1_i, read2_i,
  output logic [RegWidth-1:0]    a0_o, a1_o, b0_o, b1_o,
  output logic [RegWidth-1:0]    b2_o, b3_o, index_o  // only if sparse
);
  logic unused_fields;
  assign unused_fields = ^matrix_i;

  assign read0_reg_o = fetch_i[1] ? matrix_i.b_reg
                     : fetch_i[2] ? matrix_i.b_reg + RegBits'(2) : next_a_reg_i;
  assign read1_reg_o = read0_reg_o + RegBits'(1);

  logic [RegWidth-1:0] a0_q, a1_q, b0_q, b1_q, index_q;

  // An operand of one register gets zeros for a second, which fill a short block with +0.
  always_ff @(posedge clk_i) begin
    if (fetch_i[3]) begin
      a0_o <= a0_q;
      a1_o <= a1_q;
      b0_o <= b0_q;
      b1_o <= b1_q;
    end
    if (fetch_i[3] && matrix_i.sparse) begin
      b2_o    <= read0_i;
      b3_o    <= read1_i;
      index_o <= index_q;
    end
    if (fetch_i[2]) begin
      b0_q <= read0_i;
      b1_q <= matrix_i.regs_b == 6'd1 ? '0 : read1_i;
    end
    if (fetch_i[1]) begin
      a0_q    <= read0_i;
      a1_q    <= matrix_i.regs_a == 6'd1 ? '0 : read1_i;
      index_q <= read2_i;
    end
  end
endmodule
