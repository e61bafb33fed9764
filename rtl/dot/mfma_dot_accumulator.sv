// The exact family with several products (CDNA1): a fixed-point accumulator with a bit for every
// place that a term can reach, so that nothing is lost before the one rounding.
// Stages: multiply, sum, join, normalise, round.
module mfma_dot_accumulator #(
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
  input  logic [mfma_pkg::random_width(Unit)-1:0] random_i,  // for the block about to round
  output logic [OutWidth-1:0]     d_o
);
  localparam int OutFormat       = mfma_pkg::get(Unit, mfma_pkg::OutFormat);
  localparam int ProductExpWidth = mfma_pkg::product_exp_bits(Unit);
  localparam int ProductBias     = mfma_pkg::product_bias(Unit);
  localparam int ProductFracBits = mfma_pkg::product_frac_bits(Unit);
  localparam int SigWidth        = 2 + ProductFracBits;
  localparam int CExpBits        = mfma_pkg::exp_bits(OutFormat);
  localparam int CFracBits       = mfma_pkg::frac_bits(OutFormat);
  localparam int OutBias         = mfma_pkg::bias(OutFormat);

  // A term is a sign and a significand, shifted left by its exponent less the smallest one.
  localparam int TermWidth = 1 + SigWidth + mfma_pkg::product_max_exp(Unit) - 2;
  localparam int SumWidth  = TermWidth + $clog2(Block);
  localparam int CWidth    = 1 + (1 + CFracBits) + mfma_pkg::max_exp(OutFormat) - 1;

  // The total spans both ranges, and a carry. These are the exponents of the last bits.
  localparam int SumLsb     = 2 - ProductBias - ProductFracBits;
  localparam int CLsb       = 1 - OutBias - CFracBits;
  localparam int TotalLsb   = mfma_pkg::min(SumLsb, CLsb);
  localparam int TotalWidth = mfma_pkg::max(SumLsb + SumWidth, CLsb + CWidth) + 1 - TotalLsb;

  logic [Block-1:0]           plus_inf, minus_inf, signs;
  logic [Block*TermWidth-1:0] terms;

  for (genvar i = 0; i < Block; i++) begin : g_lane
    // Stage: multiply.
    logic                       unused_zero, sign_d, sign_q;
    logic [ProductExpWidth-1:0] exp, shift_q;
    logic [SigWidth-1:0]        sig_d, sig_q;

    mfma_multiply #(.Unit(Unit)) u_multiply (
      .a_i(a_i[i*AWidth +: AWidth]), .b_i(b_i[i*BWidth +: BWidth]),
      .special_o({minus_inf[i], plus_inf[i]}), .zero_o(unused_zero),
      .sign_o(sign_d), .exp_o(exp), .sig_o(sig_d)
    );

    always_ff @(posedge clk_i) begin
      if (en_i) begin
        sign_q  <= sign_d;
        shift_q <= exp - ProductExpWidth'(2);
        sig_q   <= sig_d;
      end
    end

    // Stage: sum. A negative product is inverted here, and the adders take its sign as a carry.
    logic [TermWidth-1:0] magnitude;
    assign magnitude                       = TermWidth'(sig_q) << shift_q;
    assign terms[i*TermWidth +: TermWidth] = magnitude ^ {TermWidth{sign_q}};
    assign signs[i]                        = sign_q;
  end

  logic [SumWidth-1:0] sum_d, sum_q;
  mfma_add_tree #(.Count(Block), .Width(TermWidth), .SumWidth(SumWidth)) u_sum (
    .terms_i(terms), .carries_i(signs), .sum_o(sum_d)
  );

  logic [1:0]          c_special;
  logic                unused_c_zero, c_sign_d, c_sign_q;
  logic [CExpBits-1:0] c_exp_d, c_exp_q;
  logic [CFracBits:0]  c_sig_d, c_sig_q;

  mfma_unpack #(.Unit(Unit)) u_c (
    .bits_i(c_i), .special_o(c_special), .zero_o(unused_c_zero),
    .sign_o(c_sign_d), .exp_o(c_exp_d), .sig_o(c_sig_d)
  );

  // A total of zero is -0 if all its terms are negative or, with CancelSign, if any is.
  localparam bit CancelSign = mfma_pkg::cancels_to_minus_zero(Unit);

  logic [1:0]                  multiply_special_q, sum_special_q, join_special_q;
  logic                        sum_zero_sign_q, join_zero_sign_q;
  logic [CExpBits-1:0]         c_shift_q;
  logic signed [CFracBits+1:0] c_q;

  always_ff @(posedge clk_i) begin
    if (en_i) begin
      multiply_special_q <= {|minus_inf, |plus_inf} | c_special;
      c_sign_q           <= c_sign_d;
      c_exp_q            <= c_exp_d;
      c_sig_q            <= c_sig_d;

      sum_special_q      <= multiply_special_q;
      sum_zero_sign_q    <= CancelSign ? |signs || c_sign_q : &signs && c_sign_q;
      sum_q              <= sum_d;
      c_shift_q          <= c_exp_q - 1'b1;
      c_q                <= c_sign_q ? -{1'b0, c_sig_q} : {1'b0, c_sig_q};
    end
  end

  // Stage: join.
  logic [TotalWidth-1:0] sum_term, c_term, total_q;
  assign sum_term = TotalWidth'($signed(sum_q)) << (SumLsb - TotalLsb);
  assign c_term   = TotalWidth'(c_q) << (CLsb - TotalLsb) << c_shift_q;

  always_ff @(posedge clk_i) begin
    if (en_i) begin
      join_special_q   <= sum_special_q;
      join_zero_sign_q <= sum_zero_sign_q;
      total_q          <= sum_term + c_term;
    end
  end

  // Stages: normalise and round. The exponent of the top bit is a constant.
  localparam int TopExp = TotalLsb + TotalWidth - 2 + OutBias;

  // Terms that are all negative have no positive total, so only CancelSign needs the test for zero.
  logic sign;
  assign sign = total_q[TotalWidth-1] || (join_zero_sign_q && (!CancelSign || total_q == '0));

  mfma_finish #(
    .Unit(Unit), .Signed(1'b1), .Width(TotalWidth), .MaxExp(1), .Offset(TopExp - 1)
  ) u_finish (
    .clk_i, .en_i, .special_i(join_special_q), .sign_i(sign), .exp_i(1'b1), .value_i(total_q),
    .random_i, .d_o
  );

`ifdef MFMA_TRACE
  logic [63:0] trace [mfma_pkg::trace_slots_of(Unit)];

  // The first slot of each stage.
  localparam int WideSlots = 9;
  localparam int Sum       = 1 + 2 * Block;
  localparam int Join      = Sum + 1 + WideSlots;
  localparam int Normalise = Join + 1 + WideSlots;

  for (genvar i = 0; i < Block; i++) begin : g_trace_product
    assign trace[1+i]       = mfma_pkg::trace_signed(g_lane[i].sign_q, 64'(g_lane[i].sig_q));
    assign trace[1+Block+i] = mfma_pkg::trace_exp(32'(g_lane[i].shift_q) + 2, ProductBias);
  end

  logic [64*WideSlots-1:0] trace_sum, trace_total;
  assign trace_sum   = (64 * WideSlots)'($signed(sum_q));
  assign trace_total = (64 * WideSlots)'($signed(total_q));
  for (genvar w = 0; w < WideSlots; w++) begin : g_trace_word
    assign trace[Sum+1+w]  = trace_sum[64*w +: 64];
    assign trace[Join+1+w] = trace_total[64*w +: 64];
  end

  assign trace[0]    = 64'(multiply_special_q);
  assign trace[Sum]  = 64'(sum_special_q);
  assign trace[Join] = 64'(join_special_q);

  assign trace[Normalise]   = 64'(u_finish.special_q);
  assign trace[Normalise+1] = u_finish.trace_exp;
  assign trace[Normalise+2] = u_finish.trace_sig;
`endif
endmodule
