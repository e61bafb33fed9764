// AMD's lane layouts, read backwards: from a slot's place in D to the lanes that hold its A and B.
//
// With matrices of size M in n blocks, row or column x of block b starts in lane x + M * b, and
// goes on in every (M * n)th lane after it. A dot unit takes one such lane in a step, or on CDNA3
// up to two: its "chunks".
module mfma_layout #(
  parameter  int Chunks   = 2,
  localparam int Rows     = mfma_core_pkg::Rows,
  localparam int LaneBits = $clog2(mfma_core_pkg::Lanes)
) (
  input  mfma_core_pkg::matrix_t          matrix_i,
  input  logic [1:0]                      step_i,
  input  logic [5:0]                      part_i,
  output logic                            paired_o,   // there is a second chunk
  output logic [Rows*Chunks*LaneBits-1:0] a_lanes_o,  // by row, then by chunk
  output logic [Rows*Chunks*LaneBits-1:0] b_lanes_o   // of the first of a row's four units
);
  // The fields by name, since Yosys cannot reach into a struct from a generate block.
  logic [2:0] log_size, log_blocks, blgp;
  logic       wide, unused_fields;

  assign log_size      = matrix_i.log_size;
  assign log_blocks    = matrix_i.log_blocks;
  assign blgp          = matrix_i.blgp;
  assign wide          = matrix_i.format == mfma_instructions::F64;
  assign unused_fields = ^matrix_i;

  // Which of a row's lanes this step takes. They go in rising order.
  logic [2:0]          log_stride;
  logic [LaneBits-1:0] first_offset, second_offset;

  assign log_stride    = log_size + log_blocks;
  assign paired_o      = log_stride + 3'(matrix_i.log_steps) < 3'(LaneBits);
  assign first_offset  = LaneBits'(step_i) << paired_o << log_stride;
  assign second_offset = first_offset | (LaneBits'(1) << log_stride);

  function automatic logic [LaneBits-1:0] low_ones(input logic [2:0] count);
    low_ones = ~({LaneBits{1'b1}} << count);
  endfunction

  // The bits of a lane's number that are x, and those of b that CBSZ replaces with ABID.
  logic [LaneBits-1:0] x_mask, group_mask, group_member;
  assign x_mask       = low_ones(log_size);
  assign group_mask   = low_ones(matrix_i.cbsz) << log_size;
  assign group_member = LaneBits'(matrix_i.abid) << log_size;

  // BLGP changes only which quarter of the lanes B comes from.
  function automatic logic [LaneBits-1:0] swizzle(input logic [2:0]          pattern,
                                                  input logic [LaneBits-1:0] lane);
    case (pattern)
      3'd0:    swizzle = lane;
      3'd1:    swizzle = {1'b0, lane[4:0]};
      3'd2:    swizzle = {1'b1, lane[4:0]};
      3'd3:    swizzle = {lane[5:4] + 2'd1, lane[3:0]};
      default: swizzle = {pattern[1:0], lane[3:0]};
    endcase
  endfunction

  logic [4:0] d_item;  // which register, or pair, of D
  logic       half;
  assign {d_item, half} = part_i;

  for (genvar r = 0; r < Rows; r++) begin : g_row
    // D lies in runs of M lanes, one lane a column. A run holds four rows in four registers, block
    // after block; for f64 it holds one row, and the blocks take turns.
    logic [LaneBits-1:0] d_lane, narrow_run, wide_run;
    assign d_lane     = {half, (LaneBits - 1)'(r * mfma_core_pkg::RowUnits)};
    assign narrow_run = LaneBits'({d_item[4:2], d_lane} >> log_size);
    assign wide_run   = LaneBits'({d_item, d_lane} >> log_size);

    // The lanes in which its row and its column start.
    logic [LaneBits-1:0] narrow_row, wide_row, row, column;
    assign narrow_row = (narrow_run << 2) | LaneBits'(d_item[1:0]);
    assign wide_row   = (wide_run >> log_blocks) | ((wide_run & low_ones(log_blocks)) << log_size);
    assign row        = wide ? wide_row : narrow_row;
    assign column     = (row & ~x_mask) | (d_lane & x_mask);

    for (genvar c = 0; c < Chunks; c++) begin : g_chunk
      localparam int At = (r * Chunks + c) * LaneBits;

      logic [LaneBits-1:0] offset;
      assign offset                    = c == 0 ? first_offset : second_offset;
      assign a_lanes_o[At +: LaneBits] = (row & ~group_mask) | group_member | offset;
      assign b_lanes_o[At +: LaneBits] = swizzle(blgp, column | offset);
    end
  end
endmodule
