// One group of the late family, over three stages: multiply, align to the group's largest
// exponent, and sum. Each output says when it belongs to the block.
module mfma_late_group #(
  parameter      Unit       = mfma_pkg::DefaultUnit,
  parameter  int Count      = 8,  // products
  localparam int AlignBits  = mfma_pkg::get(Unit, mfma_pkg::AlignBits),
  localparam int AlignRound = mfma_pkg::get(Unit, mfma_pkg::AlignRound),
  localparam int AWidth     = mfma_pkg::width_of(Unit, mfma_pkg::AFormat),
  localparam int BWidth     = mfma_pkg::width_of(Unit, mfma_pkg::BFormat),
  localparam int ExpWidth   = mfma_pkg::product_exp_bits(Unit),
  localparam int SumWidth   = mfma_pkg::sum_width(Count, AlignBits, AlignRound)
) (
  input  logic                    clk_i,
  input  logic                    en_i,
  input  logic [Count*AWidth-1:0] a_i,
  input  logic [Count*BWidth-1:0] b_i,
  output logic [1:0]              special_o,   // at once: of the products as they enter
  output logic [1:0]              overflow_o,  // after 1 clock: of those too large for OutFormat
  output logic [ExpWidth-1:0]     exp_o,       // after 2 clocks; 0 if every product is zero
  output logic [SumWidth-1:0]     sum_o        // after 3 clocks, with AlignBits fraction bits
);
  localparam int OutFormat = mfma_pkg::get(Unit, mfma_pkg::OutFormat);
  localparam int FracBits  = mfma_pkg::product_frac_bits(Unit);
  localparam int SigWidth  = 2 + FracBits;
  localparam int TermWidth = 1 + 2 + AlignBits;

  // The product exponent at which a significand of 1 overflows. One of 2 does so a step earlier.
  localparam int OverflowExp = mfma_pkg::max_exp(OutFormat) + 1 - mfma_pkg::bias(OutFormat)
                               + mfma_pkg::product_bias(Unit);
  localparam bit CanOverflow = mfma_pkg::product_max_exp(Unit) + 1 >= OverflowExp
                               && !mfma_pkg::is_scaled(Unit);  // scaled products have no bounds

  logic [Count-1:0]           plus_inf, minus_inf, signs, overflows, carries;
  logic [Count*ExpWidth-1:0]  live_exps;
  logic [ExpWidth-1:0]        group_exp_d, group_exp_q;
  logic [Count*TermWidth-1:0] terms;

  for (genvar k = 0; k < Count; k++) begin : g_lane
    // Stage: multiply.
    logic [1:0]          special;
    logic                zero, sign_d, sign_q;
    logic [ExpWidth-1:0] exp_d, exp_q;
    logic [SigWidth-1:0] sig_d, sig_q;

    mfma_multiply #(.Unit(Unit)) u_multiply (
      .a_i(a_i[k*AWidth +: AWidth]), .b_i(b_i[k*BWidth +: BWidth]),
      .special_o(special), .zero_o(zero), .sign_o(sign_d), .exp_o(exp_d), .sig_o(sig_d)
    );

    assign plus_inf[k]                       = special[0];
    assign minus_inf[k]                      = special[1];
    assign live_exps[k*ExpWidth +: ExpWidth] = zero ? '0 : exp_d;

    always_ff @(posedge clk_i) begin
      if (en_i) begin
        sign_q <= sign_d;
        exp_q  <= exp_d;
        sig_q  <= sig_d;
      end
    end

    // Stage: align. A zero product's shift may wrap around, which does it no harm.
    mfma_align #(
      .InWidth(SigWidth), .KeptWidth(TermWidth - 1), .ShiftWidth(ExpWidth), .Mode(AlignRound)
    ) u_align (
      .sign_i(sign_q), .sig_i(sig_q), .shift_i(group_exp_q - exp_q),
      .term_o(terms[k*TermWidth +: TermWidth]), .carry_o(carries[k])
    );

    assign signs[k] = sign_q;
    if (CanOverflow) begin : g_overflow
      // Subnormal operands can put the leading one anywhere, so test every bit that is too large.
      localparam int LsbExp    = OverflowExp + FracBits;
      localparam int FitsWidth = mfma_pkg::max($clog2(LsbExp + 1), ExpWidth);

      logic [FitsWidth-1:0] exp, fitting_bits;
      assign exp          = FitsWidth'(exp_q);
      assign fitting_bits = exp < FitsWidth'(LsbExp) ? FitsWidth'(LsbExp) - exp : '0;
      assign overflows[k] = (sig_q & {SigWidth{1'b1}} << fitting_bits) != '0;
    end else begin : g_no_overflow
      assign overflows[k] = 1'b0;
    end
  end

  assign special_o  = {|minus_inf, |plus_inf};
  assign overflow_o = {|(overflows & signs), |(overflows & ~signs)};

  mfma_max_tree #(.Count(Count), .Width(ExpWidth)) u_max (
    .values_i(live_exps), .max_o(group_exp_d)
  );

  // Aligning is quick, so its stage also starts the sum, and has only two terms left to store.
  logic [2*SumWidth-1:0] halves_d, halves_q;
  logic [1:0]            carries_d, carries_q;
  mfma_compress #(.Count(Count), .Width(TermWidth), .SumWidth(SumWidth)) u_compress (
    .terms_i(terms), .carries_i(carries), .terms_o(halves_d), .carries_o(carries_d)
  );

  // Stage: sum.
  logic [SumWidth-1:0] sum_d;
  mfma_add_tree #(.Count(2), .Width(SumWidth), .SumWidth(SumWidth)) u_sum (
    .terms_i(halves_q), .carries_i(carries_q), .sum_o(sum_d)
  );

  always_ff @(posedge clk_i) begin
    if (en_i) begin
      group_exp_q <= group_exp_d;
      exp_o       <= group_exp_q;
      halves_q    <= halves_d;
      carries_q   <= carries_d;
      sum_o       <= sum_d;
    end
  end
endmodule
