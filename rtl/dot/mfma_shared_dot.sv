// A dot unit whose formats are chosen block by block. It gives the results of each of its members:
// units that differ only in AFormat, BFormat and Block. Its datapath has the longest block and
// formats that hold all of theirs. The defaults are cdna3.f16 and cdna3.bf16.
module mfma_shared_dot #(
  parameter  logic [mfma_pkg::UnitWidth-1:0] Unit = mfma_pkg::DefaultUnit,  // any one member
  parameter  int Count    = 2,  // of members; see mfma_pkg
  parameter  logic [mfma_pkg::ListWidth-1:0] AFormats = 1024'h00000807_0000050a,
  parameter  logic [mfma_pkg::ListWidth-1:0] BFormats = 1024'h00000807_0000050a,
  parameter  logic [mfma_pkg::ListWidth-1:0] Blocks   = 1024'h00000008_00000008,
  parameter  int CDelay   = 0,  // as in mfma_datapath
  localparam int AWidth   = mfma_pkg::block_width(AFormats, Blocks, Count),
  localparam int BWidth   = mfma_pkg::block_width(BFormats, Blocks, Count),
  localparam int OutWidth = mfma_pkg::width_of(Unit, mfma_pkg::OutFormat)
) (
  input  logic                clk_i, rst_ni, valid_i, ready_i,
  output logic                ready_o, valid_o,
  input  logic [Count-1:0]    member_i,  // one-hot: whose block this is
  input  logic [AWidth-1:0]   a_i,       // a narrower block takes the low bits
  input  logic [BWidth-1:0]   b_i,
  input  logic [OutWidth-1:0] c_i,
  input  logic [7:0]          scale_a_i, scale_b_i,  // with a_i and b_i, if Unit has ScaleBlock
  output logic [OutWidth-1:0] d_o
);
  localparam bit Alone = Count == 1;
  localparam int Block = mfma_pkg::longest(Blocks, Count);
  localparam int AWide = Alone ? AFormats[31:0] : mfma_pkg::common_format(AFormats, Count);
  localparam int BWide = Alone ? BFormats[31:0] : mfma_pkg::common_format(BFormats, Count);

  localparam logic [mfma_pkg::UnitWidth-1:0] Shared = mfma_pkg::set(mfma_pkg::set(mfma_pkg::set(
      Unit, mfma_pkg::AFormat, AWide), mfma_pkg::BFormat, BWide), mfma_pkg::Block, Block);

  logic [Block*mfma_pkg::width(AWide)-1:0] a;
  logic [Block*mfma_pkg::width(BWide)-1:0] b;

  if (Alone) begin : g_alone
    logic unused_member;
    assign unused_member = member_i[0];
    assign a             = a_i;
    assign b             = b_i;
  end else begin : g_widen
    mfma_widen #(
      .Unit(Shared), .Operand(mfma_pkg::AFormat), .Count(Count), .Formats(AFormats), .Blocks(Blocks)
    ) u_a (.member_i, .block_i(a_i), .block_o(a));
    mfma_widen #(
      .Unit(Shared), .Operand(mfma_pkg::BFormat), .Count(Count), .Formats(BFormats), .Blocks(Blocks)
    ) u_b (.member_i, .block_i(b_i), .block_o(b));
  end

  mfma_pipeline #(.Unit(Shared), .CDelay(CDelay)) u_pipeline (.a_i(a), .b_i(b), .*);
endmodule
