// Runs matrix instructions. For one that issues on clock t, and its slot s:
//   t + 1 to t + 4   mfma_operands reads A and B
//   t + 4 + s        mfma_router or mfma_doubled_router finds the slot's share of them
//   t + 5 + s        it enters its bank with a c from mfma_c_select (f64, doubled: c at t + 9 + s)
//   t + 13 + s       its results come out
module mfma_matrix_unit #(
  parameter  int Arch       = 3,
  parameter  int Formats    = -1,  // a bit for each format number; the others get no dot units
  parameter  bit GateClocks = 1,   // 0, for an FPGA: one clock, and enables
  localparam int Ports      = mfma_core_pkg::ports(Arch),
  localparam int RegBits    = mfma_core_pkg::RegBits,
  localparam int RegWidth   = mfma_core_pkg::RegWidth,
  localparam int HalfWidth  = mfma_core_pkg::HalfWidth
) (
  input  logic                      clk_i, rst_ni,
  input  logic                      issue_i,
  input  mfma_core_pkg::matrix_t    matrix_i,
  output logic                      busy_o,
  // The register file's ports. A read's address comes a clock before its data.
  output logic [Ports*RegBits-1:0]  read_regs_o,
  input  logic [Ports*RegWidth-1:0] read_i,
  output logic                      reads_scales_o,  // B's, through the shared port
  output logic [RegBits-1:0]        scales_reg_o,
  input  logic [RegWidth-1:0]       shared_i,
  output logic [RegBits-1:0]        c_reg_o,
  output logic                      c_half_o, c_whole_o,
  input  logic [HalfWidth-1:0]      c_low_i, c_high_i,
  output mfma_core_pkg::d_write_t   d_write_o,
  output logic [HalfWidth-1:0]      d_low_o, d_high_o
);
  localparam int Lanes      = mfma_core_pkg::Lanes;
  localparam int Units      = mfma_core_pkg::Units;
  localparam int Rows       = mfma_core_pkg::Rows;
  localparam int Halves     = mfma_core_pkg::halves(Arch);
  localparam int Depth      = mfma_core_pkg::Depth;
  localparam int WideEntry  = mfma_core_pkg::WideEntry;
  localparam int BlockWidth = mfma_architectures::block_width(Arch);

  // The gate only saves power: the registers on this clock mean nothing unless busy_o is high.
  logic busy_clk;
  if (GateClocks) begin : g_gate
    mfma_clock_gate u_gate (.clk_i, .en_i(busy_o), .clk_o(busy_clk));
  end else begin : g_no_gate
    assign busy_clk = clk_i;
  end

  mfma_core_pkg::matrix_t fetched, routed;
  mfma_core_pkg::c_read_t c_read;
  logic [4:1]             fetch;
  logic                   route;
  logic [2:0]             step;
  logic [5:0]             part;
  logic [Depth:0]         valid, saturate, doubled;
  logic [WideEntry:0]     chained;
  logic [4*Depth+3:0]     formats;

  mfma_sequencer u_sequencer (
    .clk_i, .rst_ni, .busy_clk_i(busy_clk), .issue_i, .matrix_i, .busy_o,
    .fetch_o(fetch), .fetched_o(fetched),
    .route_o(route), .routed_o(routed), .step_o(step), .part_o(part),
    .valid_o(valid), .formats_o(formats), .saturate_o(saturate), .doubled_o(doubled),
    .chained_o(chained), .c_reg_o, .c_half_o, .c_whole_o, .c_read_o(c_read), .d_write_o
  );

  logic [mfma_core_pkg::a_regs(Arch)*RegWidth-1:0] a;
  logic [mfma_core_pkg::b_regs(Arch)*RegWidth-1:0] b;
  logic [RegWidth-1:0]                             index;
  logic [8*Lanes-1:0]                              a_scales, b_scales;

  assign reads_scales_o = Halves > 1 && fetch[1];
  assign scales_reg_o   = fetched.scale_b_reg;

  mfma_operands #(.Arch(Arch)) u_operands (
    .clk_i(busy_clk), .fetch_i(fetch), .matrix_i(fetched), .next_a_reg_i(matrix_i.a_reg),
    .read_regs_o, .read_i, .shared_i,
    .a_o(a), .b_o(b), .index_o(index), .a_scales_o(a_scales), .b_scales_o(b_scales)
  );

  localparam int Chunks = mfma_core_pkg::chunks(Arch);

  logic [Rows*Chunks*$clog2(Lanes)-1:0]              a_lanes, b_lanes;
  logic                                              paired;
  logic [Rows*Chunks*mfma_core_pkg::ChunkWidth-1:0]  single_a;
  logic [Units*Chunks*mfma_core_pkg::ChunkWidth-1:0] single_b;

  mfma_layout #(.Chunks(Chunks)) u_layout (
    .matrix_i(routed), .step_i(step[1:0]), .part_i(part),
    .paired_o(paired), .a_lanes_o(a_lanes), .b_lanes_o(b_lanes)
  );

  mfma_router #(.Arch(Arch), .Formats(Formats), .Copies(Rows)) u_router (
    .matrix_i(routed), .paired_i(paired), .a_lanes_i(a_lanes), .b_lanes_i(b_lanes),
    .a0_i(a[0 +: RegWidth]), .a1_i(a[RegWidth +: RegWidth]),
    .b0_i(b[0 +: RegWidth]), .b1_i(b[RegWidth +: RegWidth]),
    .b2_i(b[2*RegWidth +: RegWidth]), .b3_i(b[3*RegWidth +: RegWidth]), .index_i(index),
    .a_o(single_a), .b_o(single_b)
  );

  logic [Halves*Rows*BlockWidth-1:0]  a_blocks;
  logic [Halves*Units*BlockWidth-1:0] b_blocks;

  if (Halves > 1) begin : g_doubled
    mfma_doubled_router #(.Arch(Arch)) u_router (
      .matrix_i(routed), .step_i(step), .part_i(part[3:0]), .a_i(a), .b_i(b), .index_i(index),
      .a_scales_i(a_scales), .b_scales_i(b_scales), .single_a_i(single_a), .single_b_i(single_b),
      .a_o(a_blocks), .b_o(b_blocks)
    );
  end else begin : g_single
    logic unused_bits;
    assign unused_bits = ^{step[2], a_scales, b_scales};
    assign a_blocks    = single_a;
    assign b_blocks    = single_b;
  end

  logic [HalfWidth-1:0] c, wide_c_low, wide_c_high;

  mfma_c_select u_c_select (
    .c_read_i(c_read), .read_low_i(c_low_i), .read_high_i(c_high_i),
    .d_low_i(d_low_o), .d_high_i(d_high_o),
    .narrow_chained_i(chained[0]), .wide_chained_i(chained[WideEntry]),
    .narrow_o(c), .wide_low_o(wide_c_low), .wide_high_o(wide_c_high)
  );

  mfma_dot_array #(.Arch(Arch), .Formats(Formats), .GateClocks(GateClocks)) u_dots (
    .clk_i, .busy_clk_i(busy_clk),
    .route_i(route), .route_doubled_i(routed.doubled), .route_format_i(routed.format),
    .a_i(a_blocks), .b_i(b_blocks),
    .valid_i(valid), .doubled_i(doubled), .formats_i(formats), .saturate_i(saturate),
    .c_i(c), .wide_c_low_i(wide_c_low), .wide_c_high_i(wide_c_high), .d_low_o, .d_high_o
  );
endmodule
