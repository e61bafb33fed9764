// 32 dot units that serve a set of formats, and the registers that hold their A and B. They run
// only while they have work.
module mfma_dot_bank #(
  parameter  int Arch       = 3,
  parameter  int Bank       = 0,
  parameter  int Formats    = -1,
  parameter  bit GateClocks = 1,
  localparam int Units      = mfma_core_pkg::Units,
  localparam int Rows       = mfma_core_pkg::Rows,
  localparam int HalfWidth  = mfma_core_pkg::HalfWidth,
  localparam int BlockWidth = mfma_architectures::block_width(Arch)
) (
  input  logic                        clk_i,
  input  logic                        en_i,
  input  logic [3:0]                  format_i,           // these three as they are routed
  input  logic [Rows*BlockWidth-1:0]  a_i,
  input  logic [Units*BlockWidth-1:0] b_i,
  input  logic [HalfWidth-1:0]        c_low_i, c_high_i,  // when due; the high words are f64's
  output logic [HalfWidth-1:0]        d_low_o, d_high_o
);
  localparam int Word       = mfma_core_pkg::Word;
  localparam int ChunkWidth = mfma_core_pkg::ChunkWidth;
  localparam int Members    = mfma_bank_pkg::members(Arch, Bank, Formats);
  localparam int AWidth     = mfma_bank_pkg::block_width(Arch, Members, mfma_pkg::AFormat);
  localparam int BWidth     = mfma_bank_pkg::block_width(Arch, Members, mfma_pkg::BFormat);
  localparam int OutWidth   = mfma_pkg::width_of(mfma_bank_pkg::first_unit(Arch, Members),
                                                 mfma_pkg::OutFormat);
  localparam int Lead       = 1 + mfma_bank_pkg::entry_age(Arch, Members);  // from routing

  // A's chunks have as many elements as B's, so the narrower operand fills only their low bits.
  localparam int Chunks = mfma_bank_pkg::is_narrow(Members)
                          ? 1 : (mfma_pkg::max(AWidth, BWidth) + ChunkWidth - 1) / ChunkWidth;
  localparam int ARun   = AWidth / Chunks;
  localparam int BRun   = BWidth / Chunks;

  logic clk, en, unused_bits;
  assign unused_bits = ^{a_i, b_i, c_high_i};

  if (GateClocks) begin : g_gate
    mfma_clock_gate u_gate (.clk_i, .en_i, .clk_o(clk));
    assign en = 1'b1;
  end else begin : g_no_gate
    assign clk = clk_i;
    assign en  = en_i;
  end

  // The bank keeps its own copy, so that nothing in an idle bank's multipliers changes.
  logic [3:0] format;
  mfma_delay #(.Width(4), .Depth(Lead)) u_format (
    .clk_i(clk), .en_i(en), .value_i(format_i), .value_o(format)
  );

  for (genvar r = 0; r < Rows; r++) begin : g_row
    logic [AWidth-1:0] routed, a;
    for (genvar n = 0; n < Chunks; n++) begin : g_chunk
      assign routed[n*ARun +: ARun] = a_i[r*BlockWidth + n*ChunkWidth +: ARun];
    end

    mfma_delay #(.Width(AWidth), .Depth(Lead)) u_a (
      .clk_i(clk), .en_i(en), .value_i(routed), .value_o(a)
    );
  end

  for (genvar u = 0; u < Units; u++) begin : g_unit
    logic [BWidth-1:0]   routed, b;
    logic [OutWidth-1:0] c, d;

    for (genvar n = 0; n < Chunks; n++) begin : g_chunk
      assign routed[n*BRun +: BRun] = b_i[u*BlockWidth + n*ChunkWidth +: BRun];
    end

    mfma_delay #(.Width(BWidth), .Depth(Lead)) u_b (
      .clk_i(clk), .en_i(en), .value_i(routed), .value_o(b)
    );

    assign c = OutWidth'({c_high_i[u*Word +: Word], c_low_i[u*Word +: Word]});

    mfma_bank_unit #(.Arch(Arch), .Bank(Bank), .Formats(Members), .GateClocks(GateClocks)) u_dot (
      .clk_i(clk), .en_i(en), .format_i(format),
      .a_i(g_row[u / mfma_core_pkg::RowUnits].a), .b_i(b), .c_i(c), .d_o(d)
    );

    assign d_low_o[u*Word +: Word]  = d[Word-1:0];
    assign d_high_o[u*Word +: Word] = Word'(d >> Word);
  end
endmodule
