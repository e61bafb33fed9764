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

  // f64 and the doubled forms read their C at this age rather than at 0.
  localparam int WideEntry = 4;

  localparam int ChunkWidth = 2 * Word;  // the most of A, or of B, that one lane gives a dot unit

  // A block of f8f6f4 is its elements, and above them its scale and then its format's code.
  localparam int NarrowWidth = 6 * Word;
  localparam int TagWidth    = 8 + 3;
  localparam int AnyNarrow   = 'h5000503;  // the unpacked format that holds all five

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
    logic                  xdl, sparse, doubled;
    logic [RegBits-1:0]    a_reg, b_reg, c_reg, d_reg;
    logic [RegBits-1:0]    index_reg;  // or that of A's scales
    logic [5:0]            regs_a, regs_b, regs_c;
    logic                  c_inline;
    logic [SourceBits-1:0] c_source;
    logic [2:0]            cbsz, blgp;
    logic [3:0]            abid;
    logic [1:0]            index_set;
    logic                  negate_a, negate_b, negate_c;
    logic                  saturate;
    logic [2:0]            a_code, b_code;  // of f8f6f4's formats
    logic                  scaled;
    logic [RegBits-1:0]    scale_b_reg;
    logic [1:0]            scale_a_byte, scale_b_byte;
  } matrix_t;

  // The first half of a scaled form.
  typedef struct packed {
    logic       held, legal;
    logic [7:0] a_number, b_number;  // of the `v` registers with the scales
    logic [1:0] a_byte, b_byte;
  } prefix_t;

  typedef struct packed {
    logic [RegBits-1:0] source_reg, d_reg;
    logic               from_reg;
    logic [Word-1:0]    constant;  // unless from_reg
    logic               late;      // v_accvgpr_write_b32, which some architectures delay
  } vector_t;

  // The C of a first step.
  typedef struct packed {
    logic                  wide;
    logic                  whole;  // both halves of a register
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
    logic               whole;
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

  function automatic logic has_doubled(input int arch);
    has_doubled = mfma_architectures::doubled_formats(arch) != 0;
  endfunction

  // How many times 32 results a slot can have.
  function automatic int halves(input int arch);
    halves = has_doubled(arch) ? 2 : 1;
  endfunction

  // The chunks in a block of a form that is not doubled.
  function automatic int chunks(input int arch);
    chunks = mfma_architectures::block_width(arch) > ChunkWidth ? 2 : 1;
  endfunction

  // At least two, so that a wrong architecture gets as far as its message.
  function automatic int ports(input int arch);
    ports = mfma_pkg::max(mfma_architectures::operand_ports(arch), 2);
  endfunction

  // The most registers of A that an instruction has, and of B.
  function automatic int a_regs(input int arch);
    a_regs = has_doubled(arch) ? 8 : 2;
  endfunction

  function automatic int b_regs(input int arch);
    b_regs = has_doubled(arch) ? 8 : 4;
  endfunction

  // A bit for each format, set if the elements of its AFormat, or BFormat, are bytes. Those of
  // f8f6f4 are in every sparse form.
  function automatic logic [15:0] byte_formats(input int arch, input int operand);
    for (int f = 0; f < 16; f++) begin
      byte_formats[f] = 4'(f) == mfma_instructions::F8f6f4 ? has_doubled(arch)
          : mfma_pkg::width_of(mfma_instructions::unit(arch, 4'(f)), operand) == 8;
    end
  endfunction

  // The values of B that meet a chunk of a sparse A. Each pair of A's values picks from a group
  // of four, by a 2-bit position each.
  function automatic logic [ChunkWidth-1:0] gather(input logic                    of_bytes,
                                                   input logic [15:0]             at,
                                                   input logic [2*ChunkWidth-1:0] b);
    logic [31:0] four_bytes;
    logic [63:0] four_halves;

    if (of_bytes) begin
      for (int v = 0; v < 8; v++) begin
        four_bytes       = b[32*(v/2) +: 32];
        gather[8*v +: 8] = four_bytes[8*at[2*v +: 2] +: 8];
      end
    end else begin
      for (int v = 0; v < 4; v++) begin
        four_halves        = b[64*(v/2) +: 64];
        gather[16*v +: 16] = four_halves[16*at[2*v +: 2] +: 16];
      end
    end
  endfunction
endpackage
