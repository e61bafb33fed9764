// Reads a word as a matrix instruction: its row of the table, its registers and its modifiers.
module mfma_decode_matrix #(
  parameter int Arch    = 3,
  parameter int Formats = -1
) (
  input  logic [63:0]            word_i,
  input  mfma_core_pkg::prefix_t prefix_i,
  input  logic                   fp16_ovfl_i,
  output logic                   legal_o,     // given the right bits 31:23
  output mfma_core_pkg::matrix_t matrix_o
);
  localparam bit OneFile     = mfma_architectures::one_file(Arch) != 0;
  localparam bit HasFp16Ovfl = mfma_architectures::has_fp16_ovfl(Arch) != 0;
  localparam int Alignment   = mfma_architectures::alignment(Arch);

  logic [8:0] unused_top, a_source, b_source, c_source;
  logic [7:0] d_number;
  logic [6:0] opcode;
  logic [3:0] abid;
  logic [2:0] cbsz, blgp;
  logic       a_acc, b_acc, acc_bit, cd_acc;

  assign {unused_top, opcode, acc_bit, abid, cbsz, d_number} = word_i[31:0];
  assign {blgp, b_acc, a_acc, c_source, b_source, a_source}  = word_i[63:32];
  assign cd_acc = !OneFile || acc_bit;

  mfma_instructions::row_t row;
  assign row = mfma_instructions::row(Arch, opcode, cbsz, blgp);

  // An f8f6f4 form has scales if its ABID is 1.
  localparam bit Doubles = mfma_core_pkg::has_doubled(Arch);

  logic prefixed, picks_formats, scaled;
  assign prefixed      = Doubles && prefix_i.held;
  assign picks_formats = Doubles && row.picks_formats;
  assign scaled        = picks_formats && abid[0];

  // On a sparse form the third source is the index, C is D, and CBSZ and ABID choose the index set.
  logic broadcasts, c_inline;
  assign broadcasts = row.has_cbsz && !row.sparse;
  assign c_inline   = OneFile && !row.sparse && mfma_core_pkg::is_inline(c_source);

  assign matrix_o.format         = row.format;
  assign matrix_o.log_size       = row.log_size;
  assign matrix_o.log_blocks     = row.log_blocks;
  assign matrix_o.log_steps      = row.log_steps;
  assign matrix_o.cycles         = row.cycles;
  assign matrix_o.vector_blocked = row.vector_blocked;
  assign matrix_o.xdl            = row.xdl;
  assign matrix_o.sparse         = row.sparse;
  assign matrix_o.doubled        = Doubles && row.regs_a >= 4'd4;
  assign matrix_o.a_reg          = {a_acc, a_source[7:0]};
  assign matrix_o.b_reg          = {b_acc, b_source[7:0]};
  assign matrix_o.c_reg          = {cd_acc, row.sparse ? d_number : c_source[7:0]};
  assign matrix_o.d_reg          = {cd_acc, d_number};
  assign matrix_o.index_reg      = {1'b0, scaled ? prefix_i.a_number : c_source[7:0]};
  assign matrix_o.regs_a         = 6'(row.regs_a);
  assign matrix_o.regs_b         = 6'(row.regs_b);
  assign matrix_o.regs_c         = row.regs_c;
  assign matrix_o.c_inline       = c_inline;
  assign matrix_o.c_source       = c_source;
  assign matrix_o.cbsz           = broadcasts ? cbsz : '0;
  assign matrix_o.abid           = broadcasts ? abid : '0;
  assign matrix_o.blgp           = row.has_blgp ? blgp : '0;
  assign matrix_o.index_set      = row.sparse && cbsz[1:0] == '0 ? abid[1:0] : '0;
  assign matrix_o.negate_a       = row.has_neg && blgp[0];
  assign matrix_o.negate_b       = row.has_neg && blgp[1];
  assign matrix_o.negate_c       = row.has_neg && blgp[2];
  assign matrix_o.saturate       = HasFp16Ovfl && fp16_ovfl_i
                                   && row.format != mfma_instructions::F64;
  assign matrix_o.a_code         = picks_formats ? cbsz : 3'(row.a_e5m2);
  assign matrix_o.b_code         = picks_formats ? blgp : 3'(row.b_e5m2);
  assign matrix_o.scaled         = scaled;
  assign matrix_o.scale_b_reg    = {1'b0, prefix_i.b_number};
  assign matrix_o.scale_a_byte   = prefix_i.a_byte;
  assign matrix_o.scale_b_byte   = prefix_i.b_byte;

  // Whether `count` registers can start at this source.
  function automatic logic fits(input logic [8:0] source, input logic [5:0] count);
    fits = source[8] && 9'(source[7:0]) + 9'(count) <= 9'd256
           && (count == 6'd1 || (source & 9'(Alignment - 1)) == '0);
  endfunction

  logic operands_fit, c_fits, broadcast_fits, prefix_fits;
  assign operands_fit   = fits(a_source, 6'(row.regs_a)) && fits(b_source, 6'(row.regs_b))
                          && fits({1'b1, d_number}, row.regs_c);
  assign c_fits         = c_inline || fits(c_source, row.sparse ? 6'd1 : row.regs_c);
  assign broadcast_fits = !broadcasts || (cbsz <= row.log_blocks && (abid >> cbsz) == '0);
  assign prefix_fits    = prefixed ? picks_formats && prefix_i.legal && abid <= 4'd1
                                   : !picks_formats || abid == '0;
  assign legal_o        = row.cycles != '0 && Formats[5'(row.format)]
                          && operands_fit && c_fits && broadcast_fits && prefix_fits;
endmodule
