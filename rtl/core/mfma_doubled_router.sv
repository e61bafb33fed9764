// Finds the operands of a doubled form's slot: a block of A and of B for each of a register's 64
// results. For any other form it passes on mfma_router's, to the first 32 units. To each block it
// adds the scale and the code that f8f6f4's units need.
//
// With matrices of size M, row or column x lies in runs, one to a lane: x, x + M, and so on. A run
// is four registers long, or six. An operand of eight goes round those lanes twice.
module mfma_doubled_router #(
  parameter  int Arch        = 4,
  localparam int Lanes       = mfma_core_pkg::Lanes,
  localparam int Units       = mfma_core_pkg::Units,
  localparam int Rows        = mfma_core_pkg::Rows,
  localparam int RegWidth    = mfma_core_pkg::RegWidth,
  localparam int SingleWidth = 2 * mfma_core_pkg::ChunkWidth,
  localparam int BlockWidth  = mfma_architectures::block_width(Arch)
) (
  input  mfma_core_pkg::matrix_t       matrix_i,
  input  logic [2:0]                   step_i,
  input  logic [3:0]                   part_i,  // which register of D
  input  logic [8*RegWidth-1:0]        a_i, b_i,
  input  logic [RegWidth-1:0]          index_i,
  input  logic [8*Lanes-1:0]           a_scales_i, b_scales_i,
  input  logic [Rows*SingleWidth-1:0]  single_a_i,
  input  logic [Units*SingleWidth-1:0] single_b_i,
  output logic [2*Rows*BlockWidth-1:0] a_o,
  output logic [Lanes*BlockWidth-1:0]  b_o
);
  localparam int Word        = mfma_core_pkg::Word;
  localparam int NarrowWidth = mfma_core_pkg::NarrowWidth;
  localparam int Quarter     = Lanes / 4;  // neighbouring units that always share a row

  localparam logic [15:0] Bytes = mfma_core_pkg::byte_formats(Arch, mfma_pkg::BFormat);

  // Beside an operand of 8 bits, a step takes half a run of one of 6 or 4 bits, and half of what
  // one scale covers.
  logic       size32, bytes, halved, a_halved, b_halved, unused_fields;
  logic [1:0] span;
  logic [2:0] a_run, b_run;
  logic [5:0] regs_a, regs_b;

  assign regs_a        = matrix_i.regs_a;
  assign regs_b        = matrix_i.regs_b;
  assign size32        = matrix_i.log_size == 3'd5;
  assign bytes         = Bytes[matrix_i.format];
  assign halved        = 3'(matrix_i.log_steps) + matrix_i.log_size == 3'd7;
  assign a_halved      = halved && regs_a != 6'd8;
  assign b_halved      = halved && regs_b != 6'd8;
  assign span          = 2'(step_i >> halved);
  assign a_run         = step_i >> a_halved;
  assign b_run         = matrix_i.sparse ? step_i << 1 : step_i >> b_halved;
  assign unused_fields = ^matrix_i;

  function automatic logic [5:0] lane_of(input logic is32, input logic [1:0] run,
                                         input logic [4:0] x);
    lane_of = is32 ? {run[0], x} : {run, x[3:0]};
  endfunction

  // The register of its lane at which a step's block starts.
  logic [2:0] a_start, b_start;
  assign a_start = !a_halved ? {size32 ? a_run[1] : a_run[2], 2'b0} : step_i[0] ? regs_a[3:1] : '0;
  assign b_start = !b_halved ? {size32 ? b_run[1] : b_run[2], 2'b0} : step_i[0] ? regs_b[3:1] : '0;

  // Only a block that starts at register 0 has more than four.
  function automatic logic [NarrowWidth-1:0] block_at(input logic [8*Word-1:0] words,
                                                      input logic [2:0]        start);
    case (start)
      3'd2:    block_at = {words[4*Word +: 2*Word], words[2*Word +: 4*Word]};
      3'd3:    block_at = {words[4*Word +: 2*Word], words[3*Word +: 4*Word]};
      3'd4:    block_at = {words[4*Word +: 2*Word], words[4*Word +: 4*Word]};
      default: block_at = words[NarrowWidth-1:0];
    endcase
  endfunction

  // A.
  logic [4:0]             row;
  logic [5:0]             a_lane;
  logic [RegWidth-1:0]    a_register;
  logic [8*Word-1:0]      a_words;
  logic [Word-1:0]        index;
  logic [4*Word-1:0]      positions;  // by quarter: 16 bits for each chunk
  logic [NarrowWidth-1:0] a_block, a;
  logic [7:0]             a_scale;

  always_comb begin
    for (int q = 0; q < 4; q++) begin
      row    = size32 ? {part_i[3:2], 1'(q / 2), part_i[1:0]} : {1'b0, 2'(q), part_i[1:0]};
      a_lane = lane_of(size32, a_run[1:0], row);
      for (int r = 0; r < 8; r++) begin
        a_register              = a_i[r*RegWidth +: RegWidth];
        a_words[r*Word +: Word] = a_register[a_lane*Word +: Word];
      end
      a_block = block_at(a_words, a_start);
      a_scale = a_scales_i[8*lane_of(size32, span, row) +: 8];

      // A lane's index word holds two sets of positions, or one for bytes.
      index = index_i[a_lane*Word +: Word];
      if (!bytes && matrix_i.index_set[0]) index = index >> 16;
      positions[q*Word +: Word] = bytes ? index : {8'b0, index[15:8], 8'b0, index[7:0]};

      for (int r = q * Rows / 2; r < (q + 1) * Rows / 2; r++) begin
        a = a_block;
        if (r < Rows && !matrix_i.doubled)
          a[SingleWidth-1:0] = single_a_i[r%Rows*SingleWidth +: SingleWidth];
        a_o[r*BlockWidth +: BlockWidth] = BlockWidth'({matrix_i.a_code, a_scale, a});
      end
    end
  end

  // B. Unit u only ever needs the four lanes that are u modulo 16. A sparse form's step takes two
  // runs, and gathers a chunk from each.
  logic [4*8*Word-1:0]    four_lanes;
  logic [4*8-1:0]         four_scales;
  logic [1:0]             b_quarter, next_quarter, scale_quarter;
  logic [8*Word-1:0]      b_words, next_words;
  logic [Word-1:0]        at;
  logic [NarrowWidth-1:0] b;

  always_comb begin
    for (int x = 0; x < Quarter; x++) begin
      for (int q = 0; q < 4; q++) begin
        four_scales[8*q +: 8] = b_scales_i[8*(q*Quarter + x) +: 8];
        for (int r = 0; r < 8; r++)
          four_lanes[(8*q + r)*Word +: Word] = b_i[(r*Lanes + q*Quarter + x)*Word +: Word];
      end

      for (int q = 0; q < 4; q++) begin
        b_quarter     = size32 ? {b_run[0], 1'(q)} : b_run[1:0];
        next_quarter  = size32 ? {1'b1, 1'(q)} : {b_run[1], 1'b1};
        scale_quarter = size32 ? {span[0], 1'(q)} : span;
        b_words       = four_lanes[b_quarter*8*Word +: 8*Word];
        next_words    = four_lanes[next_quarter*8*Word +: 8*Word];
        at            = positions[q*Word +: Word];
        b             = block_at(b_words, b_start);

        if (q < 2 && !matrix_i.doubled) begin
          b[SingleWidth-1:0] = single_b_i[(q%2*Quarter + x)*SingleWidth +: SingleWidth];
        end else if (matrix_i.sparse) begin
          b[SingleWidth-1:0] = {
              mfma_core_pkg::gather(bytes, at[31:16], next_words[b_start[2]*4*Word +: 4*Word]),
              mfma_core_pkg::gather(bytes, at[15:0], b[4*Word-1:0])};
        end
        b_o[(q*Quarter + x)*BlockWidth +: BlockWidth] =
            BlockWidth'({matrix_i.b_code, four_scales[8*scale_quarter +: 8], b});
      end
    end
  end
endmodule
