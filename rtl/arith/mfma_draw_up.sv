// Stochastic rounding: whether to add one to a two's complement value whose low bits have been cut
// off. The rule adds a random number to the top Bits of what the magnitude loses, and takes the
// magnitude up if that carries.
module mfma_draw_up #(
  parameter int Bits = 8
) (
  input  logic            negative_i,  // the sign bit of the value
  input  logic [Bits:0]   tail_i,      // the top Bits that were cut off, and a sticky bit
  input  logic [Bits-1:0] random_i,
  output logic            up_o
);
  // For a positive value, tail + random carries if tail > ~random, and the sticky bit must not tip
  // that. A negative value's magnitude loses 1 - tail, and the cut has already taken it up. Adding
  // one takes that back, which is right if 1 - tail + random < 1.
  assign up_o = tail_i > (negative_i ? {random_i, 1'b0} : {~random_i, 1'b1});
endmodule
