// The integer family: signed bytes, accumulated in 32 bits.
// Stages: multiply, sum, wrap.
module mfma_dot_integer #(
  parameter      Unit     = mfma_pkg::DefaultUnit,
  localparam int Block    = mfma_pkg::get(Unit, mfma_pkg::Block),
  localparam int InWidth  = mfma_pkg::width(mfma_pkg::I8),
  localparam int OutWidth = mfma_pkg::width(mfma_pkg::I32)
) (
  input  logic                     clk_i,
  input  logic                     en_i,
  input  logic [Block*InWidth-1:0] a_i,
  input  logic [Block*InWidth-1:0] b_i,
  input  logic [OutWidth-1:0]      c_i,
  output logic [OutWidth-1:0]      d_o
);
  localparam bit Saturate     = mfma_pkg::get(Unit, mfma_pkg::Saturate) != 0;
  localparam int ProductWidth = 2 * InWidth;
  localparam int SumWidth     = ProductWidth + $clog2(Block);
  localparam int TotalWidth   = OutWidth + 1;  // the products' sum is narrower than c

  // Stage: multiply.
  logic [Block*ProductWidth-1:0] products_q;
  logic signed [OutWidth-1:0]    c_q;

  for (genvar i = 0; i < Block; i++) begin : g_lane
    logic signed [InWidth-1:0]      a, b;
    logic signed [ProductWidth-1:0] product_d;
    assign a         = a_i[i*InWidth +: InWidth];
    assign b         = b_i[i*InWidth +: InWidth];
    assign product_d = a * b;

    always_ff @(posedge clk_i) if (en_i) products_q[i*ProductWidth +: ProductWidth] <= product_d;
  end

  always_ff @(posedge clk_i) if (en_i) c_q <= c_i;

  // Stage: sum.
  logic signed [SumWidth-1:0]   sum;
  logic signed [TotalWidth-1:0] total_q;

  mfma_add_tree #(.Count(Block), .Width(ProductWidth), .SumWidth(SumWidth)) u_sum (
    .terms_i(products_q), .carries_i({Block{1'b0}}), .sum_o(sum)
  );

  always_ff @(posedge clk_i) if (en_i) total_q <= TotalWidth'(sum) + TotalWidth'(c_q);

  // Stage: wrap.
  logic                sign, overflow;
  logic [OutWidth-1:0] wrapped, limit;
  assign {sign, wrapped} = total_q;
  assign overflow        = sign != wrapped[OutWidth-1];
  assign limit           = {sign, {(OutWidth - 1){!sign}}};

  always_ff @(posedge clk_i) if (en_i) d_o <= Saturate && overflow ? limit : wrapped;

`ifdef MFMA_TRACE
  logic [63:0] trace [mfma_pkg::trace_slots_of(Unit)];

  for (genvar i = 0; i < Block; i++) begin : g_trace_product
    assign trace[i] = 64'($signed(products_q[i*ProductWidth +: ProductWidth]));
  end
  assign trace[Block] = 64'(total_q);
`endif
endmodule
