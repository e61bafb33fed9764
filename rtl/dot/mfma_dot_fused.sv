// The fused family (NVIDIA): the products and c are aligned to one exponent and added at once.
// Stages: multiply, align, sum, normalise, round.
module mfma_dot_fused #(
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
  input  logic [7:0]              scale_a_i, scale_b_i,
  input  logic [mfma_pkg::random_width(Unit)-1:0] random_i,  // for the block about to round
  output logic [OutWidth-1:0]     d_o
);
  localparam int OutFormat  = mfma_pkg::get(Unit, mfma_pkg::OutFormat);
  localparam int AlignBits  = mfma_pkg::get(Unit, mfma_pkg::AlignBits);
  localparam int AlignRound = mfma_pkg::get(Unit, mfma_pkg::AlignRound);
  localparam int ExpFloor   = mfma_pkg::get(Unit, mfma_pkg::ExpFloor);

  localparam int ProductExpWidth = mfma_pkg::product_exp_bits(Unit);
  localparam int ScaleBias       = mfma_pkg::scale_bias(Unit);
  localparam int ProductBias     = mfma_pkg::product_bias(Unit) + ScaleBias;
  localparam int SigWidth        = 2 + mfma_pkg::product_frac_bits(Unit);
  localparam int CExpBits        = mfma_pkg::exp_bits(OutFormat);
  localparam int CFracBits       = mfma_pkg::frac_bits(OutFormat);
  localparam int OutBias         = mfma_pkg::bias(OutFormat);
  localparam int TermWidth       = 1 + 2 + AlignBits;
  localparam int TotalWidth      = mfma_pkg::sum_width(Block + 1, AlignBits, AlignRound);

  // The common exponent takes the larger bias, so every term's is positive and 0 means "no term".
  // A floor below that range can never act.
  localparam int Bias          = mfma_pkg::max(ProductBias, OutBias);
  localparam int ProductRebias = Bias - ProductBias;
  localparam int CRebias       = Bias - OutBias;
  localparam int Floor         = mfma_pkg::max(ExpFloor + Bias, 0);
  localparam int ProductMaxExp = mfma_pkg::product_max_exp(Unit) + 2 * ScaleBias + ProductRebias;
  localparam int CMaxExp       = mfma_pkg::max_exp(OutFormat) + CRebias;
  localparam int MaxExp        = mfma_pkg::max(mfma_pkg::max(ProductMaxExp, CMaxExp), Floor);
  localparam int ExpWidth      = $clog2(MaxExp + 1);

  logic [Block-1:0]                 plus_inf, minus_inf;
  logic [Block*ProductExpWidth-1:0] live_exps;
  logic [ExpWidth-1:0]              max_exp_d, max_exp_q;
  logic [(Block+1)*TermWidth-1:0]   terms_q;
  logic [Block:0]                   carries_q;

  // All products share the scales, so the lanes keep their own narrow exponents. `lift` takes one
  // of those to the common exponent.
  logic [1:0]          scale_special;
  logic [8:0]          scale;
  logic [ExpWidth-1:0] lift_d, lift_q;

  mfma_scale #(.Unit(Unit)) u_scale (
    .scale_a_i, .scale_b_i, .special_o(scale_special), .exp_o(scale)
  );
  assign lift_d = ExpWidth'(32'(scale) + ProductRebias);
  if (mfma_pkg::is_scaled(Unit)) begin : g_scaled
    always_ff @(posedge clk_i) if (en_i) lift_q <= lift_d;
  end else begin : g_unscaled
    assign lift_q = lift_d;
  end

  for (genvar i = 0; i < Block; i++) begin : g_lane
    // Stage: multiply.
    logic                       zero, sign_d, sign_q;
    logic [ProductExpWidth-1:0] exp_d, exp_q;
    logic [SigWidth-1:0]        sig_d, sig_q;

    mfma_multiply #(.Unit(Unit)) u_multiply (
      .a_i(a_i[i*AWidth +: AWidth]), .b_i(b_i[i*BWidth +: BWidth]),
      .special_o({minus_inf[i], plus_inf[i]}), .zero_o(zero),
      .sign_o(sign_d), .exp_o(exp_d), .sig_o(sig_d)
    );
    assign live_exps[i*ProductExpWidth +: ProductExpWidth] = zero ? '0 : exp_d;

    // Stage: align. A zero term's shift may wrap around, which does it no harm.
    logic [ExpWidth-1:0]  shift;
    logic [TermWidth-1:0] term_d;
    logic                 carry_d;
    assign shift = max_exp_q - lift_q - ExpWidth'(exp_q);

    mfma_align #(
      .InWidth(SigWidth), .KeptWidth(TermWidth - 1), .ShiftWidth(ExpWidth), .Mode(AlignRound)
    ) u_align (
      .sign_i(sign_q), .sig_i(sig_q), .shift_i(shift), .term_o(term_d), .carry_o(carry_d)
    );

    always_ff @(posedge clk_i) begin
      if (en_i) begin
        sign_q                            <= sign_d;
        exp_q                             <= exp_d;
        sig_q                             <= sig_d;
        terms_q[i*TermWidth +: TermWidth] <= term_d;
        carries_q[i]                      <= carry_d;
      end
    end
  end

  // c is one more lane, with no multiplier.
  logic [1:0]           c_special;
  logic                 c_zero, c_sign_d, c_sign_q, c_carry_d;
  logic [CExpBits-1:0]  c_exp_d, c_exp_q;
  logic [CFracBits:0]   c_sig_d, c_sig_q;
  logic [ExpWidth-1:0]  c_shift;
  logic [TermWidth-1:0] c_term_d;

  mfma_unpack #(.Unit(Unit)) u_c (
    .bits_i(c_i), .special_o(c_special), .zero_o(c_zero),
    .sign_o(c_sign_d), .exp_o(c_exp_d), .sig_o(c_sig_d)
  );

  assign c_shift = max_exp_q - ExpWidth'(CRebias) - ExpWidth'(c_exp_q);
  mfma_align #(
    .InWidth(2 + CFracBits), .KeptWidth(TermWidth - 1), .ShiftWidth(ExpWidth), .Mode(AlignRound)
  ) u_align_c (
    .sign_i(c_sign_q), .sig_i({1'b0, c_sig_q}), .shift_i(c_shift),
    .term_o(c_term_d), .carry_o(c_carry_d)
  );

  always_ff @(posedge clk_i) begin
    if (en_i) begin
      c_sign_q                              <= c_sign_d;
      c_exp_q                               <= c_exp_d;
      c_sig_q                               <= c_sig_d;
      terms_q[Block*TermWidth +: TermWidth] <= c_term_d;
      carries_q[Block]                      <= c_carry_d;
    end
  end

  // The largest exponent, found beside the multipliers. The products' comes last.
  logic [ProductExpWidth-1:0] product_max;
  logic [ExpWidth-1:0]        product_exp, c_exp, other_exp;

  mfma_max_tree #(.Count(Block), .Width(ProductExpWidth)) u_max (
    .values_i(live_exps), .max_o(product_max)
  );
  assign product_exp = product_max == '0 ? '0 : ExpWidth'(product_max) + lift_d;
  assign c_exp       = c_zero ? '0 : ExpWidth'(c_exp_d) + ExpWidth'(CRebias);
  assign other_exp   = 32'(c_exp) > Floor ? c_exp : ExpWidth'(Floor);
  assign max_exp_d   = product_exp > other_exp ? product_exp : other_exp;

  // Stage: sum.
  logic [1:0]            multiply_special_q, align_special_q, sum_special_q;
  logic [ExpWidth-1:0]   align_exp_q, sum_exp_q;
  logic [TotalWidth-1:0] total_d, total_q;

  mfma_add_tree #(.Count(Block + 1), .Width(TermWidth), .SumWidth(TotalWidth)) u_sum (
    .terms_i(terms_q), .carries_i(carries_q), .sum_o(total_d)
  );

  always_ff @(posedge clk_i) begin
    if (en_i) begin
      multiply_special_q <= {|minus_inf, |plus_inf} | scale_special | c_special;
      max_exp_q          <= max_exp_d;
      align_special_q    <= multiply_special_q;
      align_exp_q        <= max_exp_q;
      sum_special_q      <= align_special_q;
      sum_exp_q          <= align_exp_q;
      total_q            <= total_d;
    end
  end

  // Stages: normalise and round.
  mfma_finish #(
    .Unit(Unit), .Signed(1'b1), .Width(TotalWidth), .MaxExp(MaxExp),
    .Offset(TotalWidth - 2 - AlignBits - CRebias)
  ) u_finish (
    .clk_i, .en_i, .special_i(sum_special_q), .sign_i(total_q[TotalWidth-1]), .exp_i(sum_exp_q),
    .value_i(total_q), .random_i, .d_o
  );

`ifdef MFMA_TRACE
  logic [63:0] trace [mfma_pkg::trace_slots_of(Unit)];

  // The first slot of each stage.
  localparam int Align     = 2 + 2 * Block;
  localparam int Sum       = Align + 2 + Block;
  localparam int Normalise = Sum + 3;

  // With no term at all, the datapath's exponent is the floor, like that of tiny terms.
  logic trace_no_term_q;
  always_ff @(posedge clk_i) if (en_i) trace_no_term_q <= product_max == '0 && c_zero;

  for (genvar i = 0; i < Block; i++) begin : g_trace_product
    assign trace[1+i]       = mfma_pkg::trace_signed(g_lane[i].sign_q, 64'(g_lane[i].sig_q));
    assign trace[1+Block+i] = mfma_pkg::trace_exp(32'(g_lane[i].exp_q) + 32'(lift_q), Bias);
  end
  for (genvar i = 0; i <= Block; i++) begin : g_trace_term
    assign trace[Align+1+i] = 64'($signed(terms_q[i*TermWidth +: TermWidth])) + 64'(carries_q[i]);
  end

  assign trace[0]       = 64'(multiply_special_q);
  assign trace[Align-1] = trace_no_term_q ? 64'(mfma_pkg::TraceNoExp)
                                          : mfma_pkg::trace_exp(32'(max_exp_q), Bias);
  assign trace[Align]   = 64'(align_special_q);
  assign trace[Sum]     = 64'(sum_special_q);
  assign {trace[Sum+2], trace[Sum+1]} = 128'($signed(total_q));

  assign trace[Normalise]   = 64'(u_finish.special_q);
  assign trace[Normalise+1] = u_finish.trace_exp;
  assign trace[Normalise+2] = u_finish.trace_sig;
`endif
endmodule
