// A combinational f32 fused multiply-add, d = a * b + c, as RISC-V's FMADD.S defines it.
// It is written from IEEE 754 and the RISC-V manual, and shares nothing with rtl/.
// It aims to be plain, not small: the exact sum is an integer that counts in units of 2^-298.
//
//     mfmasim check ieee.f32,round=rd --dut riscv_fma.v --top riscv_fma --tie rm=2
module riscv_fma (
  input  wire [31:0] a,
  input  wire [31:0] b,
  input  wire [31:0] c,
  input  wire [2:0]  rm,
  output reg  [31:0] d
);
  localparam [2:0] RNE = 3'd0, RTZ = 3'd1, RDN = 3'd2, RUP = 3'd3, RMM = 3'd4;

  localparam [31:0] CANONICAL_NAN = 32'h7fc00000;
  localparam [30:0] INF = 31'h7f800000, MAX = 31'h7f7fffff;

  localparam WIDTH = 556;        // a product is below 2^256, and the sum may carry
  localparam [9:0] TINY = 149;   // the place of 2^-149, the last bit of a subnormal

  // A finite operand is significand * 2^(scale - 149).
  function [23:0] significand(input [30:0] x);
    significand = {x[30:23] != 0, x[22:0]};
  endfunction

  function [9:0] scale(input [7:0] field);
    scale = field == 0 ? 10'd0 : {2'b0, field} - 10'd1;
  endfunction

  wire product_sign = a[31] ^ b[31];
  wire product_inf  = a[30:0] == INF || b[30:0] == INF;
  wire c_inf        = c[30:0] == INF;
  wire opposite     = product_sign != c[31];
  wire nan = a[30:0] > INF || b[30:0] > INF || c[30:0] > INF
             || (product_inf && (a[30:0] == 0 || b[30:0] == 0))
             || (product_inf && c_inf && opposite);

  // The exact sum, as a sign and a magnitude.
  wire [47:0]      digits  = significand(a[30:0]) * significand(b[30:0]);
  wire [WIDTH-1:0] product = {{(WIDTH - 48){1'b0}}, digits} << (scale(a[30:23]) + scale(b[30:23]));
  wire [WIDTH-1:0] addend  = {{(WIDTH - 24){1'b0}}, significand(c[30:0])}
                             << (scale(c[30:23]) + TINY);
  wire             c_wins  = addend > product;
  wire [WIDTH-1:0] sum     = !opposite ? product + addend
                           : c_wins    ? addend - product : product - addend;
  wire             sign    = opposite && sum == 0 ? rm == RDN : c_wins ? c[31] : product_sign;

  // The place of the result's last bit: 23 below the leading one, but no lower than TINY.
  reg [9:0] last, step;
  always @* begin
    last = TINY;
    for (step = 512; step != 0; step = step >> 1)
      if (sum >> (last + step + 10'd23) != 0 && last + step < WIDTH) last = last + step;
  end

  wire [WIDTH-1:0] kept   = sum >> last;
  wire [WIDTH-1:0] rest   = sum - (kept << last);
  wire [WIDTH-1:0] half   = {{(WIDTH - 1){1'b0}}, 1'b1} << (last - 10'd1);
  wire             inward = rm == RTZ || rm == (sign ? RUP : RDN);
  wire             up     = rm == RNE ? rest > half || (rest == half && kept[0])
                          : rm == RMM ? rest >= half : rest != 0 && !inward;

  // The leading one, and a carry out of the rounding, each add one to the exponent field.
  wire [32:0] magnitude = {last - TINY, 23'b0} + {9'b0, kept[23:0]} + {32'b0, up};

  always @* begin
    if (nan)                          d = CANONICAL_NAN;
    else if (product_inf)             d = {product_sign, INF};
    else if (c_inf)                   d = c;
    else if (magnitude > {2'b0, MAX}) d = {sign, inward ? MAX : INF};
    else                              d = {sign, magnitude[30:0]};
  end
endmodule
