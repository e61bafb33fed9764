// One dot unit of a bank. It stands alone, so that synthesis can map it once and use it for all.
module mfma_bank_unit #(
  parameter  int Arch       = 3,
  parameter  int Bank       = 0,
  parameter  int Formats    = -1,  // those wanted; at least one must be this bank's
  parameter  bit GateClocks = 1,   // if so, clk_i is gated and en_i is ignored
  localparam int Members    = mfma_bank_pkg::members(Arch, Bank, Formats),
  localparam int AWidth     = mfma_bank_pkg::block_width(Arch, Members, mfma_pkg::AFormat),
  localparam int BWidth     = mfma_bank_pkg::block_width(Arch, Members, mfma_pkg::BFormat),
  localparam     Unit       = mfma_bank_pkg::first_unit(Arch, Members),
  localparam int OutWidth   = mfma_pkg::width_of(Unit, mfma_pkg::OutFormat)
) (
  input  logic                clk_i,
  input  logic                en_i,      // high while any stage holds a slot
  input  logic [3:0]          format_i,  // of a_i and b_i
  input  logic [AWidth-1:0]   a_i,
  input  logic [BWidth-1:0]   b_i,
  input  logic [OutWidth-1:0] c_i,       // mfma_bank_pkg::c_delay clocks after them
  output logic [OutWidth-1:0] d_o
);
  localparam int Count = mfma_bank_pkg::count(Members);

  logic [Count-1:0] member;
  logic             unused_ready, unused_valid;

  for (genvar m = 0; m < Count; m++) begin : g_decode
    localparam logic [3:0] Format = mfma_bank_pkg::member(Members, m);
    assign member[m] = format_i == Format;
  end

  // f8f6f4 is unpacked here, and then has only one member.
  localparam bit Narrow    = mfma_bank_pkg::is_narrow(Members);
  localparam int ListWidth = mfma_pkg::ListWidth;

  localparam logic [ListWidth-1:0] Blocks   = mfma_bank_pkg::list(Arch, Members, mfma_pkg::Block);
  localparam logic [ListWidth-1:0] AFormats = Narrow ? ListWidth'(mfma_core_pkg::AnyNarrow)
      : mfma_bank_pkg::list(Arch, Members, mfma_pkg::AFormat);
  localparam logic [ListWidth-1:0] BFormats = Narrow ? ListWidth'(mfma_core_pkg::AnyNarrow)
      : mfma_bank_pkg::list(Arch, Members, mfma_pkg::BFormat);

  logic [mfma_pkg::block_width(AFormats, Blocks, Count)-1:0] a;
  logic [mfma_pkg::block_width(BFormats, Blocks, Count)-1:0] b;
  logic [7:0]                                                scale_a, scale_b;

  if (Narrow) begin : g_narrow
    mfma_narrow_block u_a (.block_i(a_i), .block_o(a), .scale_o(scale_a));
    mfma_narrow_block u_b (.block_i(b_i), .block_o(b), .scale_o(scale_b));
  end else begin : g_as_stored
    assign a       = a_i;
    assign b       = b_i;
    assign scale_a = 8'h7f;
    assign scale_b = 8'h7f;
  end

  // The sequencer knows which stages hold a slot. With valid_i tied high, ready_i is an enable.
  mfma_shared_dot #(
    .Unit(Unit), .Count(Count), .CDelay(mfma_bank_pkg::c_delay(Arch, Members)),
    .AFormats(AFormats), .BFormats(BFormats), .Blocks(Blocks)
  ) u_dot (
    .clk_i, .rst_ni(1'b1), .valid_i(1'b1), .ready_o(unused_ready), .member_i(member),
    .a_i(a), .b_i(b), .scale_a_i(scale_a), .scale_b_i(scale_b), .c_i,
    .valid_o(unused_valid), .ready_i(GateClocks || en_i), .d_o
  );
endmodule
