// The pairwise family (CDNA2): ordinary multipliers, a tree of ordinary adders, and one more adder
// for c. Each takes two stages and rounds its own result.
module mfma_dot_pairwise #(
  parameter      Unit     = mfma_pkg::DefaultUnit,
  localparam int Block    = mfma_pkg::get(Unit, mfma_pkg::Block),
  localparam int AWidth   = mfma_pkg::width_of(Unit, mfma_pkg::AFormat),
  localparam int BWidth   = mfma_pkg::width_of(Unit, mfma_pkg::BFormat),
  localparam int OutWidth = mfma_pkg::width_of(Unit, mfma_pkg::OutFormat)
) (
  input  logic                    clk_i,
  input  logic                    en_i,
  input  logic [Block*AWidth-1:0] a_i,
  input  logic [Block*BWidth-1:0] b_i,
  input  logic [OutWidth-1:0]     c_i,
  output logic [OutWidth-1:0]     d_o
);
  localparam int Levels = $clog2(Block);  // Block is a power of two

  // Only the block's result saturates.
  localparam logic [mfma_pkg::UnitWidth-1:0] Inner = mfma_pkg::set(Unit, mfma_pkg::Saturate, 0);

  // The products come first, then the tree level by level: node Block + n adds nodes 2n and 2n + 1.
  for (genvar n = 0; n < 2 * Block - 1; n++) begin : g_node
    logic [OutWidth-1:0] node;
    if (n < Block) begin : g_product
      mfma_float_multiply #(.Unit(Inner)) u_multiply (
        .clk_i, .en_i, .a_i(a_i[n*AWidth +: AWidth]), .b_i(b_i[n*BWidth +: BWidth]),
        .product_o(node)
      );
    end else begin : g_sum
      mfma_float_add #(.Unit(Inner)) u_add (
        .clk_i, .en_i, .x_i(g_node[2*(n-Block)].node), .y_i(g_node[2*(n-Block)+1].node),
        .sum_o(node)
      );
    end
  end

  logic [OutWidth-1:0] c_q;
  mfma_delay #(.Width(OutWidth), .Depth(2 + 2 * Levels)) u_c_delay (
    .clk_i, .en_i, .value_i(c_i), .value_o(c_q)
  );

  mfma_float_add #(.Unit(Unit)) u_join (
    .clk_i, .en_i, .x_i(g_node[2*Block-2].node), .y_i(c_q), .sum_o(d_o)
  );

`ifdef MFMA_TRACE
  logic [63:0] trace [mfma_pkg::trace_slots_of(Unit)];

  localparam int ProductBias = mfma_pkg::product_bias(Unit);

  function automatic logic [63:0] if_finite(input logic [1:0] special, input logic [63:0] value);
    if_finite = special == mfma_pkg::Finite ? value : '0;
  endfunction

  for (genvar n = 0; n < Block; n++) begin : g_trace_product
    logic [63:0] product, exp;
    assign product = mfma_pkg::trace_signed(g_node[n].g_product.u_multiply.sign_q,
                                            64'(g_node[n].g_product.u_multiply.sig_q));
    assign exp     = mfma_pkg::trace_exp(32'(g_node[n].g_product.u_multiply.exp_q), ProductBias);

    assign trace[n]         = if_finite(g_node[n].g_product.u_multiply.special_q, product);
    assign trace[Block+n]   = if_finite(g_node[n].g_product.u_multiply.special_q, exp);
    assign trace[2*Block+n] = 64'(g_node[n].node);
  end

  for (genvar level = 1; level <= Levels; level++) begin : g_trace_level
    localparam int Count     = Block >> level;
    localparam int FirstNode = 2 * Block - 2 * Count;
    localparam int FirstSlot = Block + 2 * FirstNode;

    for (genvar i = 0; i < Count; i++) begin : g_sum
      localparam int N = FirstNode + i;
      logic [63:0] total;
      assign total = mfma_pkg::trace_signed(g_node[N].g_sum.u_add.sign_q,
                                            64'(g_node[N].g_sum.u_add.total_q));

      assign trace[FirstSlot+i]       = if_finite(g_node[N].g_sum.u_add.special_q, total);
      assign trace[FirstSlot+Count+i] = 64'(g_node[N].node);
    end
  end

  assign trace[5*Block-2] =
      if_finite(u_join.special_q, mfma_pkg::trace_signed(u_join.sign_q, 64'(u_join.total_q)));
`endif
endmodule
