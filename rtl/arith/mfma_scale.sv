// A block's two E8M0 scales, as what they add to the exponent of each of its products.
// exp_o has the bias mfma_pkg::scale_bias. A unit without ScaleBlock gets a constant 0.
module mfma_scale #(
  parameter Unit = mfma_pkg::DefaultUnit
) (
  input  logic [7:0] scale_a_i,
  input  logic [7:0] scale_b_i,
  output logic [1:0] special_o,  // NaN if either scale is; exp_o then means nothing
  output logic [8:0] exp_o
);
  localparam bit Scaled = mfma_pkg::is_scaled(Unit);

  assign special_o = Scaled && (&scale_a_i || &scale_b_i) ? mfma_pkg::Nan : mfma_pkg::Finite;
  assign exp_o     = Scaled ? 9'(scale_a_i) + 9'(scale_b_i) : '0;
endmodule
