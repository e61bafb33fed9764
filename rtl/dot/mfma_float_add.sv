// An ordinary adder of the unit's OutFormat in two stages: align and add, then normalise and round.
module mfma_float_add #(
  parameter      Unit   = mfma_pkg::DefaultUnit,
  localparam int Format = mfma_pkg::get(Unit, mfma_pkg::OutFormat),
  localparam int Width  = mfma_pkg::width(Format)
) (
  input  logic             clk_i,
  input  logic             en_i,
  input  logic [Width-1:0] x_i,
  input  logic [Width-1:0] y_i,
  output logic [Width-1:0] sum_o
);
  localparam int ExpBits  = mfma_pkg::exp_bits(Format);
  localparam int SigWidth = 1 + mfma_pkg::frac_bits(Format);

  // Three bits below the larger operand are enough. When the smaller one loses bits, at most one
  // place cancels, which still leaves a guard and a sticky bit.
  localparam int TermWidth  = SigWidth + 3;
  localparam int TotalWidth = 1 + TermWidth;
  localparam int ShiftWidth = $clog2(TermWidth + 1);

  logic [1:0]          x_special, y_special;
  logic                unused_x_zero, unused_y_zero, x_sign, y_sign;
  logic [ExpBits-1:0]  x_exp, y_exp;
  logic [SigWidth-1:0] x_sig, y_sig;

  mfma_unpack #(.Unit(Unit)) u_x (
    .bits_i(x_i), .special_o(x_special), .zero_o(unused_x_zero),
    .sign_o(x_sign), .exp_o(x_exp), .sig_o(x_sig)
  );
  mfma_unpack #(.Unit(Unit)) u_y (
    .bits_i(y_i), .special_o(y_special), .zero_o(unused_y_zero),
    .sign_o(y_sign), .exp_o(y_exp), .sig_o(y_sig)
  );

  // Put the larger magnitude first, so that one shifter serves both operands and a difference is
  // never negative. Of two equal ones, the first is the one whose sign their cancellation takes.
  localparam bit CancelSign = mfma_pkg::cancels_to_minus_zero(Unit);

  logic                swap, sign_d, sign_q;
  logic [SigWidth-1:0] coarse_sig, fine_sig;
  assign swap       = {y_exp, y_sig, y_sign == CancelSign} > {x_exp, x_sig, x_sign == CancelSign};
  assign sign_d     = swap ? y_sign : x_sign;
  assign coarse_sig = swap ? y_sig : x_sig;
  assign fine_sig   = swap ? x_sig : y_sig;

  logic                  unused_y_larger;
  logic [ExpBits-1:0]    exp_d, exp_q;
  logic [ShiftWidth-1:0] distance;
  logic [TermWidth-1:0]  fine_term;

  mfma_exp_compare #(
    .XWidth(ExpBits), .YWidth(ExpBits), .ExpWidth(ExpBits), .DistanceWidth(ShiftWidth)
  ) u_compare (
    .x_i(x_exp), .y_i(y_exp), .y_larger_o(unused_y_larger), .exp_o(exp_d), .distance_o(distance)
  );
  mfma_shift_sticky #(.InWidth(SigWidth), .OutWidth(TermWidth), .ShiftWidth(ShiftWidth)) u_align (
    .value_i(fine_sig), .shift_i(distance), .value_o(fine_term)
  );

  logic [1:0]            special_q;
  logic                  subtract;
  logic [TotalWidth-1:0] addend, total_d, total_q;
  assign subtract = x_sign != y_sign;
  assign addend   = {1'b0, fine_term} ^ {TotalWidth{subtract}};
  assign total_d  = {1'b0, coarse_sig, 3'b000} + addend + TotalWidth'(subtract);

  always_ff @(posedge clk_i) begin
    if (en_i) begin
      special_q <= x_special | y_special;
      sign_q    <= sign_d;
      exp_q     <= exp_d;
      total_q   <= total_d;
    end
  end

  // The total's top bit is the carry.
  mfma_finish #(
    .Unit(Unit), .OneStage(1'b1), .Width(TotalWidth), .MaxExp(mfma_pkg::max_exp(Format)),
    .Offset(1)
  ) u_finish (
    .clk_i, .en_i, .special_i(special_q), .sign_i(sign_q), .exp_i(exp_q), .value_i(total_q),
    .random_i({mfma_pkg::random_width(Unit){1'b0}}), .d_o(sum_o)
  );
endmodule
