// One block of the integer family.
module spec_integer #(
  parameter int Block = 1, Saturate = 0
) (
  input  logic [Block*8-1:0] a_i,
  input  logic [Block*8-1:0] b_i,
  input  logic [31:0]        c_i,
  output logic [31:0]        d_o
);
  localparam logic signed [32:0] Largest = 33'h7fffffff, Smallest = -Largest - 1;

  logic signed [15:0] product;
  logic signed [32:0] sum;
  always_comb begin
    sum = 0;
    for (int k = 0; k < Block; k++) begin
      product = $signed(a_i[k*8 +: 8]) * $signed(b_i[k*8 +: 8]);
      sum     = sum + product;
    end
    sum = sum + $signed(c_i);
  end

  assign d_o = Saturate && sum > Largest ? Largest : Saturate && sum < Smallest ? Smallest : sum;
endmodule
