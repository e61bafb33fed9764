// The sizes of the matrix core, and what its modules tell each other.
package mfma_core_pkg;
  localparam int Lanes     = 64;
  localparam int Units     = Lanes / 2;  // dot units in each bank
  localparam int Word      = 32;         // bits in a lane of a register
  localparam int RegWidth  = Lanes * Word;
  localparam int HalfWidth = Units * Word;
  localparam int RegBits   = 9;          // of a register's number; the top one means `a`

  localparam int Pass  = 4;  // clocks from one instruction to the next
  localparam int Depth = 8;  // a slot's age at its results; it is 0 the clock after its routing

  // f64 enters its dot units at this age rather than at 0, and so reads its C later.
  localparam int WideEntry = 4;

  localparam int ChunkWidth = 2 * Word;  // the most of A, or of B, that one lane gives a dot unit

  // Four neighbouring units always work on the same row of A.
  localparam int RowUnits = 4;
  localparam int Rows     = Units / RowUnits;

  // An instruction's source operand is 256 + n for register n, or one of these.
  localparam int SourceBits    = 9;
  localparam int SourceZero    = 128;  // then 1 to 64
  localparam int SourceMinus1  = 193;  // then -2 to -16
  localparam int SourceHalf    = 240;  // then -0.5, 1, -1, 2, -2, 4, -4
  localparam int SourceInv2Pi  = 248;
  localparam int SourceLiteral = 255;

  // A matrix instruction. The modifiers that its opcode lacks are zero.
  typedef struct packed {
    logic [3:0]            format;
    logic [2:0]            log_size, log_blocks;
    logic [1:0]            log_steps;
    logic [6:0]            cycles, vector_blocked;
    logic                  xdl, sparse;
    logic [RegBits-1:0]    a_reg, b_reg, c_reg, d_reg, index_reg;
    logic [5:0]            regs_a, regs_b, regs_c;
    logic                  c_inline;
    logic [SourceBits-1:0] c_source;
    logic [2:0]            cbsz, blgp;
    logic [3:0]            abid;
    logic [1:0]            index_set;
    logic                  negate_a, negate_b, negate_c;
    logic                  saturate;
  } matrix_t;

  typedef struct packed {
    logic [RegBits-1:0] source_reg, d_reg;
    logic               from_reg;
    logic [Word-1:0]    constant;  // unless from_reg
    logic               late;      // v_accvgpr_write_b32, which some architectures delay
  } vector_t;

  // The C of a first step.
  typedef struct packed {
    logic                  wide;
    logic                  negate;
    logic                  is_inline;
    logic [SourceBits-1:0] source;
    logic [RegBits-1:0]    first_reg;
    logic                  half;
  } c_read_t;

  // Where a slot's results go.
  typedef struct packed {
    logic               valid;
    logic               wide;
    logic [RegBits-1:0] first_reg;
    logic               half;
  } d_write_t;

  function automatic logic is_inline(input logic [SourceBits-1:0] source);
    is_inline = (32'(source) >= SourceZero && 32'(source) < SourceMinus1 + 16)
                || (32'(source) >= SourceHalf && 32'(source) <= SourceInv2Pi);
  endfunction

  function automatic logic [6:0] count_down(input logic [6:0] clocks);
    count_down = clocks - 7'(clocks != '0);
  endfunction

  // A bit for each format, set if the elements of its AFormat, or BFormat, are bytes.
  function automatic logic [15:0] byte_formats(input int arch, input int operand);
    for (int f = 0; f < 16; f++)
      byte_formats[f] = mfma_pkg::width_of(mfma_instructions::unit(arch, 4'(f)), operand) == 8;
  endfunction
endpackage
