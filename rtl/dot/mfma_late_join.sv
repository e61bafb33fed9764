// The join stage of the late family: aligns the products' sum S and c to the larger of their
// exponents and adds them. Everything but S comes one clock early, so that the exponents are
// compared while S is still being added up.
module mfma_late_join #(
  parameter      Unit        = mfma_pkg::DefaultUnit,
  parameter  int IntBits     = 6,   // of S, its sign included; at least 3
  parameter  int ExpWidth    = 8,
  localparam int OutFormat   = mfma_pkg::get(Unit, mfma_pkg::OutFormat),
  localparam int MergeBits   = mfma_pkg::merge_bits(Unit),
  localparam int SumBits     = mfma_pkg::get(Unit, mfma_pkg::SumBits),
  localparam int CBits       = mfma_pkg::get(Unit, mfma_pkg::CBits),
  localparam int SumExpWidth = mfma_pkg::scaled_exp_bits(Unit),
  localparam int CExpBits    = mfma_pkg::exp_bits(OutFormat),
  localparam int CFracBits   = mfma_pkg::frac_bits(OutFormat),
  localparam int FracBits    = mfma_pkg::max(SumBits, CBits),
  localparam int TotalWidth  = 1 + IntBits + FracBits
) (
  input  logic                         clk_i,
  input  logic                         en_i,
  input  logic                         c_sign_i,
  input  logic [CExpBits-1:0]          c_exp_i,
  input  logic [CFracBits:0]           c_sig_i,
  input  logic [SumExpWidth-1:0]       sum_exp_i,  // 0 if there is no group
  input  logic [IntBits+MergeBits-1:0] sum_i,      // MergeBits fraction bits
  output logic [ExpWidth-1:0]          exp_o,      // in the bias of OutFormat
  output logic [TotalWidth-1:0]        total_o     // two's complement, FracBits fraction bits
);
  localparam int MergeRound = mfma_pkg::get(Unit, mfma_pkg::MergeRound);
  localparam int CCutoff    = mfma_pkg::get(Unit, mfma_pkg::CCutoff);

  localparam int SumBias = mfma_pkg::product_bias(Unit) + mfma_pkg::scale_bias(Unit);
  localparam int SumKept = IntBits + SumBits;
  localparam int CKept   = 2 + CBits;
  localparam int CWidth  = 2 + CFracBits;

  // The distance may saturate once it is past both guard bits and the cutoff.
  localparam int MaxShift   = mfma_pkg::max(mfma_pkg::max(SumKept, CKept), CCutoff) + 1;
  localparam int ShiftWidth = $clog2(MaxShift + 1);

  // The clock before.
  logic                  c_larger, cut;
  logic [ExpWidth-1:0]   exp_d, exp_q;
  logic [ShiftWidth-1:0] distance, sum_shift_q, c_shift_q;
  logic [CWidth-1:0]     c_q;

  mfma_exp_compare #(
    .XWidth(SumExpWidth), .YWidth(CExpBits), .Offset(mfma_pkg::bias(OutFormat) - SumBias),
    .ExpWidth(ExpWidth), .DistanceWidth(ShiftWidth)
  ) u_compare (
    .x_i(sum_exp_i), .y_i(c_exp_i), .y_larger_o(c_larger), .exp_o(exp_d), .distance_o(distance)
  );

  if (CCutoff == mfma_pkg::NoCCutoff) begin : g_no_cutoff
    assign cut = 1'b0;
  end else begin : g_cutoff
    assign cut = !c_larger && distance > ShiftWidth'(CCutoff);
  end

  always_ff @(posedge clk_i) begin
    if (en_i) begin
      exp_q       <= exp_d;
      sum_shift_q <= c_larger ? distance : '0;
      c_shift_q   <= c_larger ? '0 : distance;
      c_q         <= cut ? '0 : c_sign_i ? -{1'b0, c_sig_i} : {1'b0, c_sig_i};
    end
  end

  // Stage: join.
  logic [SumKept-1:0] sum_term;
  logic [CKept-1:0]   c_term;
  logic               sum_carry, c_carry;

  mfma_align_signed #(
    .InWidth(IntBits + MergeBits), .KeptWidth(SumKept), .ShiftWidth(ShiftWidth), .Mode(MergeRound)
  ) u_align_sum (
    .value_i(sum_i), .shift_i(sum_shift_q), .term_o(sum_term), .carry_o(sum_carry)
  );
  mfma_align_signed #(
    .InWidth(CWidth), .KeptWidth(CKept), .ShiftWidth(ShiftWidth), .Mode(MergeRound)
  ) u_align_c (
    .value_i(c_q), .shift_i(c_shift_q), .term_o(c_term), .carry_o(c_carry)
  );

  logic [TotalWidth-1:0] sum_wide, c_wide, sum_kept, c_kept;
  assign sum_wide = TotalWidth'($signed(sum_term));
  assign c_wide   = TotalWidth'($signed(c_term));
  assign sum_kept = (sum_wide + TotalWidth'(sum_carry)) << (FracBits - SumBits);
  assign c_kept   = (c_wide + TotalWidth'(c_carry)) << (FracBits - CBits);

  always_ff @(posedge clk_i) begin
    if (en_i) begin
      exp_o   <= exp_q;
      total_o <= sum_kept + c_kept;
    end
  end
endmodule
