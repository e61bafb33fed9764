// The exact family with one product: a conventional fused multiply-add.
// Stages: multiply, add, normalise, round.
//
// The product has a fixed place in the adder's window. c starts at the top and shifts right:
//
//     | c, not shifted | 2 zeros | product | LowBits, the last one sticky |
//
// Where c belongs higher still, it stays at the top and the window takes its exponent. The product
// then looks larger than it is, but below a quarter of c's last bit its size no longer matters.
// Stochastic rounding looks at more bits, so c then has as many zeros after its fraction.
module mfma_dot_fma #(
  parameter      Unit      = mfma_pkg::DefaultUnit,
  localparam int AFormat   = mfma_pkg::get(Unit, mfma_pkg::AFormat),
  localparam int BFormat   = mfma_pkg::get(Unit, mfma_pkg::BFormat),
  localparam int OutFormat = mfma_pkg::get(Unit, mfma_pkg::OutFormat),
  localparam int AWidth    = mfma_pkg::width(AFormat),
  localparam int BWidth    = mfma_pkg::width(BFormat),
  localparam int OutWidth  = mfma_pkg::width(OutFormat)
) (
  input  logic                clk_i,
  input  logic                en_i,
  input  logic [AWidth-1:0]   a_i,
  input  logic [BWidth-1:0]   b_i,
  input  logic [OutWidth-1:0] c_i,
  input  logic [mfma_pkg::random_width(Unit)-1:0] random_i,  // for the block about to round
  output logic [OutWidth-1:0] d_o
);
  localparam int ProductExpWidth = mfma_pkg::product_exp_bits(Unit);
  localparam int ProductBias     = mfma_pkg::product_bias(Unit);
  localparam int ProductFracBits = mfma_pkg::product_frac_bits(Unit);
  localparam int ProductWidth    = 2 + ProductFracBits;
  localparam int CExpBits        = mfma_pkg::exp_bits(OutFormat);
  localparam int DrawnBits       = mfma_pkg::drawn_bits(Unit);
  localparam int CSigWidth       = 1 + mfma_pkg::frac_bits(OutFormat);
  localparam int CWidth          = CSigWidth + DrawnBits;
  localparam int OutBias         = mfma_pkg::bias(OutFormat);

  // When c loses bits to the sticky bit, the product's leading one must lie CWidth + 2 places above
  // it: one may cancel, and the result needs its fraction, a guard and a sticky bit. With a normal
  // operand, the product itself supplies MinFracBits of those places. With two subnormal ones it
  // may supply none, but then it is enough to reach below the last bit of the smallest c.
  localparam int MinFracBits   = mfma_pkg::min(mfma_pkg::frac_bits(AFormat),
                                               mfma_pkg::frac_bits(BFormat));
  localparam int ProductMinLsb = 2 - ProductBias - ProductFracBits;
  localparam int CMinLsb       = 1 - OutBias - (CWidth - 1);
  localparam int NormalLow     = CWidth + 2 - MinFracBits;
  localparam int SubnormalLow  = mfma_pkg::min(CWidth + 2, ProductMinLsb - CMinLsb + 1);
  localparam int LowBits       = mfma_pkg::max(mfma_pkg::max(NormalLow, SubnormalLow), 2);

  // The sum cannot carry out: c either has zeros below it or has left the top bit.
  localparam int Width      = CWidth + 2 + ProductWidth + LowBits;
  localparam int ShiftWidth = $clog2(Width + 1);

  // From the product's exponent to that of the window's top bit, in the bias of OutFormat.
  localparam int TopOffset = 1 + 2 + CWidth + OutBias - ProductBias;
  localparam int MaxExp    = mfma_pkg::max(mfma_pkg::product_max_exp(Unit) + TopOffset,
                                           mfma_pkg::max_exp(OutFormat));
  localparam int ExpWidth  = $clog2(MaxExp + 1);

  // Stage: multiply, and place the window meanwhile.
  logic [1:0]                 product_special, c_special, multiply_special_q;
  logic                       product_zero, product_sign_d, product_sign_q;
  logic [ProductExpWidth-1:0] product_exp, live_exp;
  logic [ProductWidth-1:0]    product_d, product_q;
  logic                       unused_c_zero, c_larger, c_sign_d, c_sign_q;
  logic [CExpBits-1:0]        c_exp;
  logic [CSigWidth-1:0]       c_sig_d, c_sig_q;
  logic [ExpWidth-1:0]        top_exp_d, top_exp_q;
  logic [ShiftWidth-1:0]      distance, shift_q;

  mfma_multiply #(.Unit(Unit)) u_multiply (
    .a_i, .b_i, .special_o(product_special), .zero_o(product_zero),
    .sign_o(product_sign_d), .exp_o(product_exp), .sig_o(product_d)
  );
  mfma_unpack #(.Unit(Unit)) u_c (
    .bits_i(c_i), .special_o(c_special), .zero_o(unused_c_zero),
    .sign_o(c_sign_d), .exp_o(c_exp), .sig_o(c_sig_d)
  );

  assign live_exp = product_zero ? '0 : product_exp;
  mfma_exp_compare #(
    .XWidth(ProductExpWidth), .YWidth(CExpBits), .Offset(TopOffset), .ExpWidth(ExpWidth),
    .DistanceWidth(ShiftWidth)
  ) u_compare (
    .x_i(live_exp), .y_i(c_exp), .y_larger_o(c_larger), .exp_o(top_exp_d), .distance_o(distance)
  );

  always_ff @(posedge clk_i) begin
    if (en_i) begin
      multiply_special_q <= product_special | c_special;
      product_sign_q     <= product_sign_d;
      product_q          <= product_d;
      c_sign_q           <= c_sign_d;
      c_sig_q            <= c_sig_d;
      top_exp_q          <= top_exp_d;
      shift_q            <= c_larger ? '0 : distance;
    end
  end

  // Stage: add. The total is in two's complement, and counts the product as positive.
  logic [1:0]          add_special_q;
  logic                subtract, subtract_q, add_sign_q;
  logic [ExpWidth-1:0] exp_q;
  logic [Width-1:0]    c_term;
  logic [Width:0]      product_term, addend, total_d, total_q;

  mfma_shift_sticky #(.InWidth(CSigWidth), .OutWidth(Width), .ShiftWidth(ShiftWidth)) u_align_c (
    .value_i(c_sig_q), .shift_i(shift_q), .value_o(c_term)
  );

  assign subtract     = product_sign_q != c_sign_q;
  assign product_term = (Width + 1)'(product_q) << LowBits;
  assign addend       = subtract ? ~{1'b0, c_term} : {1'b0, c_term};
  assign total_d      = product_term + addend + (Width + 1)'(subtract);

  always_ff @(posedge clk_i) begin
    if (en_i) begin
      add_special_q <= multiply_special_q;
      add_sign_q    <= product_sign_q;
      subtract_q    <= subtract;
      exp_q         <= top_exp_q;
      total_q       <= total_d;
    end
  end

  // Stages: normalise and round.
  localparam bit CancelSign = mfma_pkg::cancels_to_minus_zero(Unit);

  logic sign;
  assign sign = subtract_q && total_q == '0 ? CancelSign : add_sign_q != total_q[Width];

  mfma_finish #(.Unit(Unit), .Signed(1'b1), .Width(Width + 1), .MaxExp(MaxExp)) u_finish (
    .clk_i, .en_i, .special_i(add_special_q), .sign_i(sign), .exp_i(exp_q), .value_i(total_q),
    .random_i, .d_o
  );

`ifdef MFMA_TRACE
  logic [63:0] trace [mfma_pkg::trace_slots_of(Unit)];

  // The datapath keeps neither the product's exponent nor, after the add, the place of c. The
  // checkpoint's unit is two places below the last bit of c or of the product, whichever is higher.
  logic [ProductExpWidth-1:0] trace_product_exp_q;
  logic [ShiftWidth-1:0]      trace_unit_q;
  always_ff @(posedge clk_i) begin
    if (en_i) begin
      trace_product_exp_q <= product_exp;
      trace_unit_q <= ShiftWidth'(mfma_pkg::max(Width - CSigWidth - int'(shift_q), LowBits) - 2);
    end
  end

  logic [Width-1:0] trace_magnitude, trace_total, unused_trace_total;
  assign trace_magnitude = Width'(total_q[Width] ? -total_q : total_q);
  mfma_shift_sticky #(.InWidth(Width), .OutWidth(Width), .ShiftWidth(ShiftWidth)) u_trace_total (
    .value_i(trace_magnitude), .shift_i(trace_unit_q), .value_o(trace_total)
  );
  assign unused_trace_total = trace_total >> 128;  // zeros: the checkpoint fits in two slots

  assign trace[0]             = 64'(multiply_special_q);
  assign {trace[2], trace[1]} = product_sign_q ? -128'(product_q) : 128'(product_q);
  assign trace[3]             = mfma_pkg::trace_exp(32'(trace_product_exp_q), ProductBias);
  assign trace[4]             = 64'(add_special_q);
  assign {trace[6], trace[5]} = sign ? -128'(trace_total) : 128'(trace_total);

  assign trace[7] = 64'(u_finish.special_q);
  assign trace[8] = u_finish.trace_exp;
  assign trace[9] = u_finish.trace_sig;
`endif
endmodule
