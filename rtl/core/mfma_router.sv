// Finds one slot's operands: a block of a row of A, and of a column of B, for each of 32 results.
// A block is made of chunks, each from one of the lanes that mfma_layout names. A chunk is two
// registers wide whatever the format: mfma_dot_bank takes from it as much as its A or B needs.
module mfma_router #(
  parameter  int Arch       = 3,
  parameter  int Formats    = -1,
  parameter  int Copies     = mfma_core_pkg::Rows,  // rows of dot units, which are all alike
  localparam int RegWidth   = mfma_core_pkg::RegWidth,
  localparam int RowUnits   = mfma_core_pkg::RowUnits,
  localparam int LaneBits   = $clog2(mfma_core_pkg::Lanes),
  localparam int Chunks     = mfma_core_pkg::chunks(Arch),
  localparam int BlockWidth = Chunks * mfma_core_pkg::ChunkWidth
) (
  input  mfma_core_pkg::matrix_t                matrix_i,
  input  logic                                  paired_i,
  input  logic [Copies*Chunks*LaneBits-1:0]     a_lanes_i, b_lanes_i,
  input  logic [RegWidth-1:0]                   a0_i, a1_i, b0_i, b1_i, b2_i, b3_i, index_i,
  output logic [Copies*BlockWidth-1:0]          a_o,
  output logic [Copies*RowUnits*BlockWidth-1:0] b_o
);
  localparam int Word       = mfma_core_pkg::Word;
  localparam int QuadWidth  = RowUnits * Word;
  localparam int ChunkWidth = mfma_core_pkg::ChunkWidth;
  localparam bit HasSparse  = mfma_architectures::has_sparse(Arch) != 0;

  logic unused_fields;
  assign unused_fields = ^{matrix_i, b_lanes_i};

  localparam logic [15:0] ABytes = mfma_core_pkg::byte_formats(Arch, mfma_pkg::AFormat);
  localparam logic [15:0] BBytes = mfma_core_pkg::byte_formats(Arch, mfma_pkg::BFormat)
                                   & 16'(Formats);

  // A lane's index word holds four sets of positions, or two if A and B are both bytes.
  logic       b_bytes, bytes;
  logic [4:0] set_shift;

  assign b_bytes   = BBytes[matrix_i.format];
  assign bytes     = ABytes[matrix_i.format] && b_bytes;
  assign set_shift = bytes ? {matrix_i.index_set[0], 4'b0} : {matrix_i.index_set, 3'b0};

  // Only f64 is negated, and a chunk is then one number.
  logic [ChunkWidth-1:0] a_sign, b_sign;
  assign a_sign = {matrix_i.negate_a, {(ChunkWidth - 1){1'b0}}};
  assign b_sign = {matrix_i.negate_b, {(ChunkWidth - 1){1'b0}}};

  logic                  present;  // otherwise a short block is filled with +0
  logic [LaneBits-1:0]   a_lane;
  logic [3:0]            b_quad;
  logic [15:0]           positions;
  logic [QuadWidth-1:0]  b0, b1, b2, b3;
  logic [ChunkWidth-1:0] a, b;

  always_comb begin
    for (int r = 0; r < Copies; r++) begin
      for (int c = 0; c < Chunks; c++) begin
        present   = c == 0 || paired_i;
        a_lane    = a_lanes_i[(r*Chunks + c)*LaneBits +: LaneBits];
        a         = {a1_i[a_lane*Word +: Word], a0_i[a_lane*Word +: Word]};
        positions = 16'(index_i[a_lane*Word +: Word] >> set_shift);

        a_o[r*BlockWidth + c*ChunkWidth +: ChunkWidth] = present ? a ^ a_sign : '0;

        // A row's units take neighbouring columns, so B's lanes move in fours. In every layout, a
        // row keeps to its own four of each 16 lanes, which makes these multiplexers much smaller.
        b_quad = {b_lanes_i[(r*Chunks + c)*LaneBits + 4 +: 2], 2'(r)};
        b0     = b0_i[b_quad*QuadWidth +: QuadWidth];
        b1     = b1_i[b_quad*QuadWidth +: QuadWidth];
        b2     = b2_i[b_quad*QuadWidth +: QuadWidth];
        b3     = b3_i[b_quad*QuadWidth +: QuadWidth];

        for (int u = 0; u < RowUnits; u++) begin
          b = {b1[u*Word +: Word], b0[u*Word +: Word]};
          if (HasSparse) begin
            if (matrix_i.sparse) begin
              b = mfma_core_pkg::gather(b_bytes, positions,
                                        {b3[u*Word +: Word], b2[u*Word +: Word], b});
            end
          end

          b_o[(r*RowUnits + u)*BlockWidth + c*ChunkWidth +: ChunkWidth] = present ? b ^ b_sign : '0;
        end
      end
    end
  end
endmodule
