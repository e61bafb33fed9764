// Sorts a word into a matrix instruction, a vector instruction, s_endpgm, a scaled form's prefix,
// or a pause: s_nop, or anything illegal.
module mfma_decoder #(
  parameter int Arch    = 3,
  parameter int Formats = -1  // as in mfma_matrix_unit; the other formats are illegal
) (
  input  logic [63:0]            word_i,
  input  mfma_core_pkg::prefix_t prefix_i,
  input  logic                   fp16_ovfl_i,
  output logic                   is_matrix_o, is_vector_o, is_end_o, is_prefix_o, illegal_o,
  output logic [3:0]             nop_count_o,  // 0 unless s_nop
  output mfma_core_pkg::matrix_t matrix_o,
  output mfma_core_pkg::vector_t vector_o
);
  logic [31:0] first, second;
  assign {second, first} = word_i;

  localparam bit HasPrefix = mfma_core_pkg::has_doubled(Arch);

  // Only a matrix instruction can follow a prefix.
  logic alone;
  assign alone = !(HasPrefix && prefix_i.held);

  logic is_nop, is_mov, is_vop3p, is_acc_read, is_acc_write;
  assign is_prefix_o  = alone && HasPrefix && first[31:16] == 16'hd3ac;
  assign is_nop       = alone && first[31:16] == 16'hbf80;
  assign is_end_o     = alone && first[31:16] == 16'hbf81;
  assign is_mov       = first[31:25] == 7'h3f && first[16:9] == 8'd1;
  assign is_vop3p     = first[31:23] == 9'h1a7;
  assign is_acc_read  = is_vop3p && first[22:16] == 7'd88;
  assign is_acc_write = is_vop3p && first[22:16] == 7'd89;

  logic matrix_legal;
  mfma_decode_matrix #(.Arch(Arch), .Formats(Formats)) u_matrix (
    .word_i, .prefix_i, .fp16_ovfl_i, .legal_o(matrix_legal), .matrix_o
  );

  // A vector instruction's one source.
  logic [mfma_core_pkg::SourceBits-1:0] source;
  logic                                 from_reg, from_inline, from_literal;
  logic [31:0]                          inline_value;
  logic [63:0]                          unused_wide;

  assign source       = is_mov ? first[8:0] : second[8:0];
  assign from_reg     = source[8];
  assign from_inline  = !is_acc_read && mfma_core_pkg::is_inline(source);
  assign from_literal = is_mov && 32'(source) == mfma_core_pkg::SourceLiteral;

  mfma_inline_constant u_constant (
    .source_i(source), .narrow_o(inline_value), .wide_o(unused_wide)
  );

  assign vector_o.source_reg = {is_acc_read, source[7:0]};
  assign vector_o.d_reg      = {is_acc_write, is_mov ? first[24:17] : first[7:0]};
  assign vector_o.from_reg   = from_reg;
  assign vector_o.constant   = from_literal ? second : inline_value;
  assign vector_o.late       = is_acc_write;

  assign is_matrix_o = is_vop3p && matrix_legal;
  assign is_vector_o = alone && (is_mov || is_acc_read || is_acc_write)
                       && (from_reg || from_inline || from_literal);
  assign illegal_o   = !(is_matrix_o || is_vector_o || is_nop || is_end_o || is_prefix_o);
  assign nop_count_o = is_nop ? first[3:0] : '0;
endmodule
