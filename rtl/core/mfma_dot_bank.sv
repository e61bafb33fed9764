// The 32 dot units of one format, and the registers that hold their A and B. Its clock runs only
// while it has work.
module mfma_dot_bank #(
  parameter  int         Arch       = 3,
  parameter  logic [3:0] Format     = mfma_instructions::F16,
  localparam int         Units      = mfma_core_pkg::Units,
  localparam int         Rows       = mfma_core_pkg::Rows,
  localparam int         HalfWidth  = mfma_core_pkg::HalfWidth,
  localparam int         BlockWidth = mfma_architectures::block_width(Arch)
) (
  input  logic                        clk_i,
  input  logic                        en_i,
  input  logic [Rows*BlockWidth-1:0]  a_i,                // as they are routed
  input  logic [Units*BlockWidth-1:0] b_i,
  input  logic [HalfWidth-1:0]        c_low_i, c_high_i,  // on entry; the high words are f64's
  output logic [HalfWidth-1:0]        d_low_o, d_high_o
);
  localparam logic [mfma_pkg::UnitWidth-1:0] Unit = mfma_instructions::unit(Arch, Format);

  localparam int Word       = mfma_core_pkg::Word;
  localparam int ChunkWidth = mfma_core_pkg::ChunkWidth;
  localparam int Block      = mfma_pkg::get(Unit, mfma_pkg::Block);
  localparam int AWidth     = Block * mfma_pkg::width_of(Unit, mfma_pkg::AFormat);
  localparam int BWidth     = Block * mfma_pkg::width_of(Unit, mfma_pkg::BFormat);
  localparam int OutWidth   = mfma_pkg::width_of(Unit, mfma_pkg::OutFormat);
  localparam int Lead       = 1 + mfma_core_pkg::entry_age(Format);  // from routing to entry

  // A's chunks have as many elements as B's, so the narrower operand fills only their low bits.
  localparam int Chunks = (mfma_pkg::max(AWidth, BWidth) + ChunkWidth - 1) / ChunkWidth;
  localparam int ARun   = AWidth / Chunks;
  localparam int BRun   = BWidth / Chunks;

  logic clk, unused_bits;
  assign unused_bits = ^{a_i, b_i, c_high_i};

  mfma_clock_gate u_gate (.clk_i, .en_i, .clk_o(clk));

  for (genvar r = 0; r < Rows; r++) begin : g_row
    logic [AWidth-1:0] routed, a;
    for (genvar n = 0; n < Chunks; n++) begin : g_chunk
      assign routed[n*ARun +: ARun] = a_i[r*BlockWidth + n*ChunkWidth +: ARun];
    end

    mfma_delay #(.Width(AWidth), .Depth(Lead)) u_a (
      .clk_i(clk), .en_i(1'b1), .value_i(routed), .value_o(a)
    );
  end

  for (genvar u = 0; u < Units; u++) begin : g_unit
    logic [BWidth-1:0]   routed, b;
    logic [OutWidth-1:0] c, d;
    logic                unused_ready, unused_valid;

    for (genvar n = 0; n < Chunks; n++) begin : g_chunk
      assign routed[n*BRun +: BRun] = b_i[u*BlockWidth + n*ChunkWidth +: BRun];
    end

    mfma_delay #(.Width(BWidth), .Depth(Lead)) u_b (
      .clk_i(clk), .en_i(1'b1), .value_i(routed), .value_o(b)
    );

    assign c = OutWidth'({c_high_i[u*Word +: Word], c_low_i[u*Word +: Word]});

    // The sequencer knows which stages hold a slot, and nothing stalls: the handshake is tied off.
    mfma_pipeline #(.Unit(Unit)) u_dot (
      .clk_i(clk), .rst_ni(1'b1), .valid_i(1'b1), .ready_o(unused_ready),
      .a_i(g_row[u / mfma_core_pkg::RowUnits].a), .b_i(b), .c_i(c),
      .valid_o(unused_valid), .ready_i(1'b1), .d_o(d)
    );

    assign d_low_o[u*Word +: Word]  = d[Word-1:0];
    assign d_high_o[u*Word +: Word] = Word'(d >> Word);
  end
endmodule
