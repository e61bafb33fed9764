// The matrix instructions, by architecture and opcode, and the dot units that they use.
// Do not edit: `./dev tables` writes this file from cmodel/tables/instructions.c and preset.c.
package mfma_instructions;
  // Which dot units an instruction uses.
  localparam int Formats = 11;
  localparam logic [3:0] Bf16    = 4'd0;
  localparam logic [3:0] Bf16_1k = 4'd1;
  localparam logic [3:0] Bf8Bf8  = 4'd2;
  localparam logic [3:0] Bf8Fp8  = 4'd3;
  localparam logic [3:0] F16     = 4'd4;
  localparam logic [3:0] F32     = 4'd5;
  localparam logic [3:0] F64     = 4'd6;
  localparam logic [3:0] Fp8Bf8  = 4'd7;
  localparam logic [3:0] Fp8Fp8  = 4'd8;
  localparam logic [3:0] I8      = 4'd9;
  localparam logic [3:0] Xf32    = 4'd10;

  typedef struct packed {
    logic [3:0] format;
    logic [2:0] log_size, log_blocks;
    logic [1:0] log_steps;
    logic [6:0] cycles;          // 0 if there is no such instruction
    logic [6:0] vector_blocked;  // clocks
    logic [2:0] regs_a, regs_b;
    logic [5:0] regs_c;
    logic       has_cbsz, has_blgp, has_neg, sparse, xdl;
  } row_t;

  localparam int RowWidth = 43;

  function automatic logic [RowWidth-1:0] row(input int arch, input logic [6:0] opcode);
    case ({arch, opcode})
      {32'd1, 7'd64}:  row = {F32,     3'd5, 3'd1, 2'd0, 7'd64, 7'd8,  3'd1, 3'd1, 6'd32, 5'b11001};
      {32'd1, 7'd65}:  row = {F32,     3'd4, 3'd2, 2'd0, 7'd32, 7'd8,  3'd1, 3'd1, 6'd16, 5'b11001};
      {32'd1, 7'd66}:  row = {F32,     3'd2, 3'd4, 2'd0, 7'd8,  7'd8,  3'd1, 3'd1, 6'd4,  5'b11001};
      {32'd1, 7'd68}:  row = {F32,     3'd5, 3'd0, 2'd1, 7'd64, 7'd8,  3'd1, 3'd1, 6'd16, 5'b01001};
      {32'd1, 7'd69}:  row = {F32,     3'd4, 3'd0, 2'd2, 7'd32, 7'd8,  3'd1, 3'd1, 6'd4,  5'b01001};
      {32'd1, 7'd72}:  row = {F16,     3'd5, 3'd1, 2'd0, 7'd64, 7'd8,  3'd2, 3'd2, 6'd32, 5'b11001};
      {32'd1, 7'd73}:  row = {F16,     3'd4, 3'd2, 2'd0, 7'd32, 7'd8,  3'd2, 3'd2, 6'd16, 5'b11001};
      {32'd1, 7'd74}:  row = {F16,     3'd2, 3'd4, 2'd0, 7'd8,  7'd8,  3'd2, 3'd2, 6'd4,  5'b11001};
      {32'd1, 7'd76}:  row = {F16,     3'd5, 3'd0, 2'd1, 7'd64, 7'd8,  3'd2, 3'd2, 6'd16, 5'b01001};
      {32'd1, 7'd77}:  row = {F16,     3'd4, 3'd0, 2'd2, 7'd32, 7'd8,  3'd2, 3'd2, 6'd4,  5'b01001};
      {32'd1, 7'd80}:  row = {I8,      3'd5, 3'd1, 2'd0, 7'd64, 7'd8,  3'd1, 3'd1, 6'd32, 5'b11001};
      {32'd1, 7'd81}:  row = {I8,      3'd4, 3'd2, 2'd0, 7'd32, 7'd8,  3'd1, 3'd1, 6'd16, 5'b11001};
      {32'd1, 7'd82}:  row = {I8,      3'd2, 3'd4, 2'd0, 7'd8,  7'd8,  3'd1, 3'd1, 6'd4,  5'b11001};
      {32'd1, 7'd84}:  row = {I8,      3'd5, 3'd0, 2'd1, 7'd64, 7'd8,  3'd1, 3'd1, 6'd16, 5'b01001};
      {32'd1, 7'd85}:  row = {I8,      3'd4, 3'd0, 2'd2, 7'd32, 7'd8,  3'd1, 3'd1, 6'd4,  5'b01001};
      {32'd1, 7'd104}: row = {Bf16,    3'd5, 3'd1, 2'd0, 7'd64, 7'd8,  3'd1, 3'd1, 6'd32, 5'b11001};
      {32'd1, 7'd105}: row = {Bf16,    3'd4, 3'd2, 2'd0, 7'd32, 7'd8,  3'd1, 3'd1, 6'd16, 5'b11001};
      {32'd1, 7'd107}: row = {Bf16,    3'd2, 3'd4, 2'd0, 7'd8,  7'd8,  3'd1, 3'd1, 6'd4,  5'b11001};
      {32'd1, 7'd108}: row = {Bf16,    3'd5, 3'd0, 2'd1, 7'd64, 7'd8,  3'd1, 3'd1, 6'd16, 5'b01001};
      {32'd1, 7'd109}: row = {Bf16,    3'd4, 3'd0, 2'd2, 7'd32, 7'd8,  3'd1, 3'd1, 6'd4,  5'b01001};
      {32'd2, 7'd64}:  row = {F32,     3'd5, 3'd1, 2'd0, 7'd64, 7'd4,  3'd1, 3'd1, 6'd32, 5'b11001};
      {32'd2, 7'd65}:  row = {F32,     3'd4, 3'd2, 2'd0, 7'd32, 7'd4,  3'd1, 3'd1, 6'd16, 5'b11001};
      {32'd2, 7'd66}:  row = {F32,     3'd2, 3'd4, 2'd0, 7'd8,  7'd4,  3'd1, 3'd1, 6'd4,  5'b11001};
      {32'd2, 7'd68}:  row = {F32,     3'd5, 3'd0, 2'd1, 7'd64, 7'd4,  3'd1, 3'd1, 6'd16, 5'b01001};
      {32'd2, 7'd69}:  row = {F32,     3'd4, 3'd0, 2'd2, 7'd32, 7'd4,  3'd1, 3'd1, 6'd4,  5'b01001};
      {32'd2, 7'd72}:  row = {F16,     3'd5, 3'd1, 2'd0, 7'd64, 7'd4,  3'd2, 3'd2, 6'd32, 5'b11001};
      {32'd2, 7'd73}:  row = {F16,     3'd4, 3'd2, 2'd0, 7'd32, 7'd4,  3'd2, 3'd2, 6'd16, 5'b11001};
      {32'd2, 7'd74}:  row = {F16,     3'd2, 3'd4, 2'd0, 7'd8,  7'd4,  3'd2, 3'd2, 6'd4,  5'b11001};
      {32'd2, 7'd76}:  row = {F16,     3'd5, 3'd0, 2'd1, 7'd64, 7'd4,  3'd2, 3'd2, 6'd16, 5'b01001};
      {32'd2, 7'd77}:  row = {F16,     3'd4, 3'd0, 2'd2, 7'd32, 7'd4,  3'd2, 3'd2, 6'd4,  5'b01001};
      {32'd2, 7'd80}:  row = {I8,      3'd5, 3'd1, 2'd0, 7'd64, 7'd4,  3'd1, 3'd1, 6'd32, 5'b11001};
      {32'd2, 7'd81}:  row = {I8,      3'd4, 3'd2, 2'd0, 7'd32, 7'd4,  3'd1, 3'd1, 6'd16, 5'b11001};
      {32'd2, 7'd82}:  row = {I8,      3'd2, 3'd4, 2'd0, 7'd8,  7'd4,  3'd1, 3'd1, 6'd4,  5'b11001};
      {32'd2, 7'd84}:  row = {I8,      3'd5, 3'd0, 2'd1, 7'd64, 7'd4,  3'd1, 3'd1, 6'd16, 5'b01001};
      {32'd2, 7'd85}:  row = {I8,      3'd4, 3'd0, 2'd2, 7'd32, 7'd4,  3'd1, 3'd1, 6'd4,  5'b01001};
      {32'd2, 7'd99}:  row = {Bf16_1k, 3'd5, 3'd1, 2'd0, 7'd64, 7'd4,  3'd2, 3'd2, 6'd32, 5'b11001};
      {32'd2, 7'd100}: row = {Bf16_1k, 3'd4, 3'd2, 2'd0, 7'd32, 7'd4,  3'd2, 3'd2, 6'd16, 5'b11001};
      {32'd2, 7'd101}: row = {Bf16_1k, 3'd2, 3'd4, 2'd0, 7'd8,  7'd4,  3'd2, 3'd2, 6'd4,  5'b11001};
      {32'd2, 7'd102}: row = {Bf16_1k, 3'd5, 3'd0, 2'd1, 7'd64, 7'd4,  3'd2, 3'd2, 6'd16, 5'b01001};
      {32'd2, 7'd103}: row = {Bf16_1k, 3'd4, 3'd0, 2'd2, 7'd32, 7'd4,  3'd2, 3'd2, 6'd4,  5'b01001};
      {32'd2, 7'd104}: row = {Bf16,    3'd5, 3'd1, 2'd0, 7'd64, 7'd4,  3'd1, 3'd1, 6'd32, 5'b11001};
      {32'd2, 7'd105}: row = {Bf16,    3'd4, 3'd2, 2'd0, 7'd32, 7'd4,  3'd1, 3'd1, 6'd16, 5'b11001};
      {32'd2, 7'd107}: row = {Bf16,    3'd2, 3'd4, 2'd0, 7'd8,  7'd4,  3'd1, 3'd1, 6'd4,  5'b11001};
      {32'd2, 7'd108}: row = {Bf16,    3'd5, 3'd0, 2'd1, 7'd64, 7'd4,  3'd1, 3'd1, 6'd16, 5'b01001};
      {32'd2, 7'd109}: row = {Bf16,    3'd4, 3'd0, 2'd2, 7'd32, 7'd4,  3'd1, 3'd1, 6'd4,  5'b01001};
      {32'd2, 7'd110}: row = {F64,     3'd4, 3'd0, 2'd2, 7'd32, 7'd32, 3'd2, 3'd2, 6'd8,  5'b00000};
      {32'd2, 7'd111}: row = {F64,     3'd2, 3'd2, 2'd2, 7'd16, 7'd16, 3'd2, 3'd2, 6'd2,  5'b00000};
      {32'd3, 7'd62}:  row = {Xf32,    3'd4, 3'd0, 2'd1, 7'd16, 7'd4,  3'd2, 3'd2, 6'd4,  5'b00001};
      {32'd3, 7'd63}:  row = {Xf32,    3'd5, 3'd0, 2'd0, 7'd32, 7'd4,  3'd2, 3'd2, 6'd16, 5'b00001};
      {32'd3, 7'd64}:  row = {F32,     3'd5, 3'd1, 2'd0, 7'd64, 7'd64, 3'd1, 3'd1, 6'd32, 5'b11000};
      {32'd3, 7'd65}:  row = {F32,     3'd4, 3'd2, 2'd0, 7'd32, 7'd32, 3'd1, 3'd1, 6'd16, 5'b11000};
      {32'd3, 7'd66}:  row = {F32,     3'd2, 3'd4, 2'd0, 7'd8,  7'd8,  3'd1, 3'd1, 6'd4,  5'b11000};
      {32'd3, 7'd68}:  row = {F32,     3'd5, 3'd0, 2'd1, 7'd64, 7'd64, 3'd1, 3'd1, 6'd16, 5'b01000};
      {32'd3, 7'd69}:  row = {F32,     3'd4, 3'd0, 2'd2, 7'd32, 7'd32, 3'd1, 3'd1, 6'd4,  5'b01000};
      {32'd3, 7'd72}:  row = {F16,     3'd5, 3'd1, 2'd0, 7'd64, 7'd4,  3'd2, 3'd2, 6'd32, 5'b11001};
      {32'd3, 7'd73}:  row = {F16,     3'd4, 3'd2, 2'd0, 7'd32, 7'd4,  3'd2, 3'd2, 6'd16, 5'b11001};
      {32'd3, 7'd74}:  row = {F16,     3'd2, 3'd4, 2'd0, 7'd8,  7'd4,  3'd2, 3'd2, 6'd4,  5'b11001};
      {32'd3, 7'd76}:  row = {F16,     3'd5, 3'd0, 2'd0, 7'd32, 7'd4,  3'd2, 3'd2, 6'd16, 5'b00001};
      {32'd3, 7'd77}:  row = {F16,     3'd4, 3'd0, 2'd1, 7'd16, 7'd4,  3'd2, 3'd2, 6'd4,  5'b00001};
      {32'd3, 7'd80}:  row = {I8,      3'd5, 3'd1, 2'd0, 7'd64, 7'd4,  3'd1, 3'd1, 6'd32, 5'b11001};
      {32'd3, 7'd81}:  row = {I8,      3'd4, 3'd2, 2'd0, 7'd32, 7'd4,  3'd1, 3'd1, 6'd16, 5'b11001};
      {32'd3, 7'd82}:  row = {I8,      3'd2, 3'd4, 2'd0, 7'd8,  7'd4,  3'd1, 3'd1, 6'd4,  5'b11001};
      {32'd3, 7'd86}:  row = {I8,      3'd5, 3'd0, 2'd0, 7'd32, 7'd4,  3'd2, 3'd2, 6'd16, 5'b00001};
      {32'd3, 7'd87}:  row = {I8,      3'd4, 3'd0, 2'd1, 7'd16, 7'd4,  3'd2, 3'd2, 6'd4,  5'b00001};
      {32'd3, 7'd93}:  row = {Bf16,    3'd5, 3'd1, 2'd0, 7'd64, 7'd4,  3'd2, 3'd2, 6'd32, 5'b11001};
      {32'd3, 7'd94}:  row = {Bf16,    3'd4, 3'd2, 2'd0, 7'd32, 7'd4,  3'd2, 3'd2, 6'd16, 5'b11001};
      {32'd3, 7'd95}:  row = {Bf16,    3'd2, 3'd4, 2'd0, 7'd8,  7'd4,  3'd2, 3'd2, 6'd4,  5'b11001};
      {32'd3, 7'd96}:  row = {Bf16,    3'd5, 3'd0, 2'd0, 7'd32, 7'd4,  3'd2, 3'd2, 6'd16, 5'b00001};
      {32'd3, 7'd97}:  row = {Bf16,    3'd4, 3'd0, 2'd1, 7'd16, 7'd4,  3'd2, 3'd2, 6'd4,  5'b00001};
      {32'd3, 7'd98}:  row = {F16,     3'd4, 3'd0, 2'd1, 7'd16, 7'd8,  3'd2, 3'd4, 6'd4,  5'b10011};
      {32'd3, 7'd100}: row = {F16,     3'd5, 3'd0, 2'd0, 7'd32, 7'd8,  3'd2, 3'd4, 6'd16, 5'b10011};
      {32'd3, 7'd102}: row = {Bf16,    3'd4, 3'd0, 2'd1, 7'd16, 7'd8,  3'd2, 3'd4, 6'd4,  5'b10011};
      {32'd3, 7'd104}: row = {Bf16,    3'd5, 3'd0, 2'd0, 7'd32, 7'd8,  3'd2, 3'd4, 6'd16, 5'b10011};
      {32'd3, 7'd106}: row = {I8,      3'd4, 3'd0, 2'd1, 7'd16, 7'd8,  3'd2, 3'd4, 6'd4,  5'b10011};
      {32'd3, 7'd108}: row = {I8,      3'd5, 3'd0, 2'd0, 7'd32, 7'd8,  3'd2, 3'd4, 6'd16, 5'b10011};
      {32'd3, 7'd110}: row = {F64,     3'd4, 3'd0, 2'd2, 7'd32, 7'd32, 3'd2, 3'd2, 6'd8,  5'b00100};
      {32'd3, 7'd111}: row = {F64,     3'd2, 3'd2, 2'd2, 7'd16, 7'd16, 3'd2, 3'd2, 6'd2,  5'b00100};
      {32'd3, 7'd112}: row = {Bf8Bf8,  3'd4, 3'd0, 2'd1, 7'd16, 7'd4,  3'd2, 3'd2, 6'd4,  5'b00001};
      {32'd3, 7'd113}: row = {Bf8Fp8,  3'd4, 3'd0, 2'd1, 7'd16, 7'd4,  3'd2, 3'd2, 6'd4,  5'b00001};
      {32'd3, 7'd114}: row = {Fp8Bf8,  3'd4, 3'd0, 2'd1, 7'd16, 7'd4,  3'd2, 3'd2, 6'd4,  5'b00001};
      {32'd3, 7'd115}: row = {Fp8Fp8,  3'd4, 3'd0, 2'd1, 7'd16, 7'd4,  3'd2, 3'd2, 6'd4,  5'b00001};
      {32'd3, 7'd116}: row = {Bf8Bf8,  3'd5, 3'd0, 2'd0, 7'd32, 7'd4,  3'd2, 3'd2, 6'd16, 5'b00001};
      {32'd3, 7'd117}: row = {Bf8Fp8,  3'd5, 3'd0, 2'd0, 7'd32, 7'd4,  3'd2, 3'd2, 6'd16, 5'b00001};
      {32'd3, 7'd118}: row = {Fp8Bf8,  3'd5, 3'd0, 2'd0, 7'd32, 7'd4,  3'd2, 3'd2, 6'd16, 5'b00001};
      {32'd3, 7'd119}: row = {Fp8Fp8,  3'd5, 3'd0, 2'd0, 7'd32, 7'd4,  3'd2, 3'd2, 6'd16, 5'b00001};
      {32'd3, 7'd120}: row = {Bf8Bf8,  3'd4, 3'd0, 2'd1, 7'd16, 7'd8,  3'd2, 3'd4, 6'd4,  5'b10011};
      {32'd3, 7'd121}: row = {Bf8Fp8,  3'd4, 3'd0, 2'd1, 7'd16, 7'd8,  3'd2, 3'd4, 6'd4,  5'b10011};
      {32'd3, 7'd122}: row = {Fp8Bf8,  3'd4, 3'd0, 2'd1, 7'd16, 7'd8,  3'd2, 3'd4, 6'd4,  5'b10011};
      {32'd3, 7'd123}: row = {Fp8Fp8,  3'd4, 3'd0, 2'd1, 7'd16, 7'd8,  3'd2, 3'd4, 6'd4,  5'b10011};
      {32'd3, 7'd124}: row = {Bf8Bf8,  3'd5, 3'd0, 2'd0, 7'd32, 7'd8,  3'd2, 3'd4, 6'd16, 5'b10011};
      {32'd3, 7'd125}: row = {Bf8Fp8,  3'd5, 3'd0, 2'd0, 7'd32, 7'd8,  3'd2, 3'd4, 6'd16, 5'b10011};
      {32'd3, 7'd126}: row = {Fp8Bf8,  3'd5, 3'd0, 2'd0, 7'd32, 7'd8,  3'd2, 3'd4, 6'd16, 5'b10011};
      {32'd3, 7'd127}: row = {Fp8Fp8,  3'd5, 3'd0, 2'd0, 7'd32, 7'd8,  3'd2, 3'd4, 6'd16, 5'b10011};
      default: row = '0;
    endcase
  endfunction

  // Takes the fields in which the units differ, and adds those that they share.
  function automatic logic [mfma_pkg::UnitWidth-1:0] preset(
      input int family, a_format, b_format, out_format, block, out_bits, flush, groups, c_cutoff);
    preset =
      mfma_pkg::field(mfma_pkg::Family, family) | mfma_pkg::field(mfma_pkg::AFormat, a_format)
    | mfma_pkg::field(mfma_pkg::BFormat, b_format)
    | mfma_pkg::field(mfma_pkg::OutFormat, out_format) | mfma_pkg::field(mfma_pkg::Block, block)
    | mfma_pkg::field(mfma_pkg::OutBits, out_bits) | mfma_pkg::field(mfma_pkg::Flush, flush)
    | mfma_pkg::field(mfma_pkg::Groups, groups) | mfma_pkg::field(mfma_pkg::CCutoff, c_cutoff)
    | mfma_pkg::field(mfma_pkg::AlignBits, 24) | mfma_pkg::field(mfma_pkg::AlignRound, 2)
    | mfma_pkg::field(mfma_pkg::SumBits, 32) | mfma_pkg::field(mfma_pkg::CBits, 24)
    | mfma_pkg::field(mfma_pkg::NormBits, 31) | mfma_pkg::field(mfma_pkg::MergeRound, 3)
    | mfma_pkg::field(mfma_pkg::ExpFloor, -1024);
  endfunction

  // All zeros if the architecture lacks the format.
  function automatic logic [mfma_pkg::UnitWidth-1:0] unit(input int arch, input logic [3:0] format);
    case ({arch, format})
      {32'd1, Bf16}:    unit = preset(0, 'h807, 'h807, 'h817, 2, 23, 0, 1, -1);
      {32'd1, F16}:     unit = preset(0, 'h50a, 'h50a, 'h817, 4, 23, 0, 1, -1);
      {32'd1, F32}:     unit = preset(0, 'h817, 'h817, 'h817, 1, 23, 0, 1, -1);
      {32'd1, I8}:      unit = preset(4, 'h3000007, 'h3000007, 'h300001f, 4, 31, 0, 1, -1);
      {32'd2, Bf16}:    unit = preset(1, 'h807, 'h807, 'h817, 2, 23, 1, 1, -1);
      {32'd2, Bf16_1k}: unit = preset(1, 'h807, 'h807, 'h817, 4, 23, 1, 1, -1);
      {32'd2, F16}:     unit = preset(1, 'h50a, 'h50a, 'h817, 4, 23, 1, 1, -1);
      {32'd2, F32}:     unit = preset(0, 'h817, 'h817, 'h817, 1, 23, 0, 1, -1);
      {32'd2, F64}:     unit = preset(0, 'hb34, 'hb34, 'hb34, 1, 52, 0, 1, -1);
      {32'd2, I8}:      unit = preset(4, 'h3000007, 'h3000007, 'h300001f, 4, 31, 0, 1, -1);
      {32'd3, Bf16}:    unit = preset(2, 'h807, 'h807, 'h817, 8, 23, 0, 1, -1);
      {32'd3, Bf8Bf8}:  unit = preset(2, 'h1000502, 'h1000502, 'h817, 16, 23, 0, 2, 25);
      {32'd3, Bf8Fp8}:  unit = preset(2, 'h1000502, 'h1000403, 'h817, 16, 23, 0, 2, 25);
      {32'd3, F16}:     unit = preset(2, 'h50a, 'h50a, 'h817, 8, 23, 0, 1, -1);
      {32'd3, F32}:     unit = preset(0, 'h817, 'h817, 'h817, 1, 23, 0, 1, -1);
      {32'd3, F64}:     unit = preset(0, 'hb34, 'hb34, 'hb34, 1, 52, 0, 1, -1);
      {32'd3, Fp8Bf8}:  unit = preset(2, 'h1000403, 'h1000502, 'h817, 16, 23, 0, 2, 25);
      {32'd3, Fp8Fp8}:  unit = preset(2, 'h1000403, 'h1000403, 'h817, 16, 23, 0, 2, 25);
      {32'd3, I8}:      unit = preset(4, 'h3000007, 'h3000007, 'h300001f, 16, 31, 0, 1, -1);
      {32'd3, Xf32}:    unit = preset(2, 'hd080a, 'hd080a, 'h817, 4, 23, 0, 1, -1);
      default: unit = '0;
    endcase
  endfunction

  // The bank of dot units that serves a format, or -1 if the architecture lacks it.
  function automatic int bank(input int arch, input logic [3:0] format);
    case ({arch, format})
      {32'd1, Bf16}:    bank = 0;
      {32'd1, F16}:     bank = 1;
      {32'd1, F32}:     bank = 2;
      {32'd1, I8}:      bank = 3;
      {32'd2, Bf16}:    bank = 0;
      {32'd2, Bf16_1k}: bank = 0;
      {32'd2, F16}:     bank = 0;
      {32'd2, F32}:     bank = 1;
      {32'd2, F64}:     bank = 2;
      {32'd2, I8}:      bank = 3;
      {32'd3, Bf16}:    bank = 0;
      {32'd3, F16}:     bank = 0;
      {32'd3, Xf32}:    bank = 0;
      {32'd3, Bf8Bf8}:  bank = 1;
      {32'd3, Bf8Fp8}:  bank = 1;
      {32'd3, Fp8Bf8}:  bank = 1;
      {32'd3, Fp8Fp8}:  bank = 1;
      {32'd3, F32}:     bank = 2;
      {32'd3, F64}:     bank = 3;
      {32'd3, I8}:      bank = 4;
      default: bank = -1;
    endcase
  endfunction

`ifdef MFMA_WAVES
  function automatic logic [8*7-1:0] name(input logic [3:0] format);
    case (format)
      Bf16:    name = "bf16";
      Bf16_1k: name = "bf16_1k";
      Bf8Bf8:  name = "bf8_bf8";
      Bf8Fp8:  name = "bf8_fp8";
      F16:     name = "f16";
      F32:     name = "f32";
      F64:     name = "f64";
      Fp8Bf8:  name = "fp8_bf8";
      Fp8Fp8:  name = "fp8_fp8";
      I8:      name = "i8";
      Xf32:    name = "xf32";
      default: name = '0;
    endcase
  endfunction
`endif
endpackage
