// One block of a floating-point unit, as the rules of docs/arithmetic.md state it. It shares no
// code with rtl/: every finite number is an integer count of 2^Lsb, wide enough to be exact.
module spec_dot #(
  parameter int Family = 0, AFormat = 'h201, BFormat = 'h201, OutFormat = 'h201, Block = 1,
  parameter int Round = 0, OutBits = 1, Flush = 0, Saturate = 0, NanAllOnes = 0, NanPositive = 0,
  parameter int AlignBits = 1, AlignRound = 0, ExpFloor = -1024, Groups = 1,
  parameter int SumBits = 1, CBits = 1, NormBits = 1, MergeRound = 0, CCutoff = -1, Ieee = 0,
  parameter int RandomBits = 1, AccMsb = 0, AccLsb = 0, AccClamp = 0, AddsHeld = 0,
  parameter int GroupBy = 0, MergeBits = -1024, Widen = 0, ScaleBlock = -1024,
  parameter int AWidth = 4, BWidth = 4, OutWidth = 4
) (
  input  logic [Block*AWidth-1:0] a_i,
  input  logic [Block*BWidth-1:0] b_i,
  input  logic [OutWidth-1:0]     c_i,
  input  logic [31:0]             random_i,
  input  logic [15:0]             scales_i,  // of a and b; NaN, or together within 2^+-`REACH
  input  logic [34:0]             held_i,  // a register: special values, and a count of 2^AccLsb
  output logic [34:0]             held_o,  // the fixed family's, after this block
  output logic [OutWidth-1:0]     d_o      // with AddsHeld, the register takes the product's place
);
  localparam int Exact = 0, Pairwise = 1, Late = 2, Fused = 3, Fixed = 5;
  localparam int Fnuz = 1;
  localparam int Rz = 2, Rd = 3, Ru = 4, Sr = 6;
  localparam bit IeeeDown = Ieee && Round == Rd;
  localparam bit Scaled = ScaleBlock > 0;
  localparam int Reach = Scaled ? `REACH : 0;

  // ---- Formats: 'hKPPEEFF is kind, ignored bits, exponent bits, fraction bits ----

  localparam int AExp = AFormat[15:8], AFrac = AFormat[7:0];
  localparam int BExp = BFormat[15:8], BFrac = BFormat[7:0];
  localparam int OExp = OutFormat[15:8], OFrac = OutFormat[7:0];
  localparam int ABias = 2 ** (AExp - 1) - (AFormat[31:24] == Fnuz ? 0 : 1);
  localparam int BBias = 2 ** (BExp - 1) - (BFormat[31:24] == Fnuz ? 0 : 1);
  localparam int Emax = 2 ** (OExp - 1) - 1, Emin = 1 - Emax;

  localparam int ProductLsb = 2 - ABias - BBias - AFrac - BFrac - Reach;
  localparam int ProductTop = 2 ** AExp + 2 ** BExp - ABias - BBias + Reach;
  localparam int TermLsb = ProductLsb < Emin - OFrac ? ProductLsb : Emin - OFrac;
  localparam int Lsb = AccLsb < TermLsb ? AccLsb : TermLsb;
  localparam int NumberTop = ProductTop > Emax + 1 ? ProductTop : Emax + 1;
  localparam int TermTop = AccMsb > NumberTop ? AccMsb : NumberTop;
  localparam int W = (ExpFloor > TermTop ? ExpFloor : TermTop) + $clog2(Block + 1) + 4 - Lsb;
  localparam int X = $clog2(W) + 2;  // bits of an exponent, which also counts from Lsb
  localparam logic signed [X-1:0] NoTerm = -1;

  localparam logic [OutWidth-2:0] Infinity = {{OExp{1'b1}}, {OFrac{1'b0}}};
  localparam logic [OutWidth-1:0] Nan =
      NanAllOnes ? {1'b0, {(OutWidth - 1){1'b1}}}
                 : {NanPositive == 0, {(OExp + 1){1'b1}}, {(OFrac - 1){1'b0}}};

  `include "spec_rounding.svh"

  // The exponent of a value's leading bit, or the smallest exponent of `out` if that is higher.
  function automatic logic signed [X-1:0] leading(input logic signed [W-1:0] value);
    logic [W-1:0] magnitude;
    magnitude = value < 0 ? -value : value;
    leading = Emin - Lsb;
    for (int n = Emin - Lsb; n < W; n++) leading = magnitude[n] ? X'(n) : leading;
  endfunction

  function automatic logic signed [X-1:0] larger(input logic signed [X-1:0] x, y);
    larger = x > y ? x : y;
  endfunction

  function automatic logic signed [W-1:0] keep(
      input logic signed [W-1:0] value, input int bits, input logic signed [X-1:0] below,
      input int mode);
    keep = to_multiple(value, below > bits ? X'(below - bits) : X'(0), mode);
  endfunction

  // The magnitude is cut RandomBits below its last kept place, and the random number added there.
  function automatic logic signed [W-1:0] stochastic(input logic signed [W-1:0] sum);
    logic [W+RandomBits-1:0] cut;
    logic [X-1:0]            place;
    place      = leading(sum) - OutBits;
    cut        = {W'(sum < 0 ? -sum : sum), RandomBits'(0)} >> place;
    cut        = (cut + random_i[RandomBits-1:0]) >> RandomBits << place;
    stochastic = sum < 0 ? -cut : cut;
  endfunction

  // The final rounding. `special` is {NaN, minus infinity, plus infinity}, over all the terms.
  function automatic logic [OutWidth-1:0] finish(
      input logic signed [W-1:0] sum, input logic zero_sign, input logic [2:0] special);
    logic signed [W-1:0] rounded;
    logic signed [X-1:0] exp;
    logic [W-1:0]        magnitude;
    logic [OFrac:0]      sig;
    logic [OutWidth-2:0] bits;
    logic                sign, inward;
    inward    = Round == Rz || (Round == Rd && sum > 0) || (Round == Ru && sum < 0);
    rounded   = Round == Sr ? stochastic(sum) : keep(sum, OutBits, leading(sum), Round);
    exp       = leading(rounded);
    magnitude = rounded < 0 ? -rounded : rounded;
    sig       = magnitude >> X'(exp - OFrac);
    bits      = exp > Emax - Lsb ? Infinity - (Ieee && inward)
              : sig[OFrac]       ? {OExp'(exp + Lsb + Emax), sig[OFrac-1:0]}
              : Flush            ? '0 : sig;
    sign      = Family == Late && bits == 0 ? 1'b0 : sum == 0 ? zero_sign : sum < 0;
    finish    = special[2] || special[1:0] == 2'b11 ? Nan
              : special != 0                        ? {special[1], Infinity} : {sign, bits};
  endfunction

  // ---- The terms: the products, then c ----

  logic [(Block+1)*W-1:0] values;
  logic [(Block+1)*X-1:0] exps;
  logic [(Block+1)*3-1:0] specials;
  logic [Block:0]         signs, zeros;

  logic         scale_nan;
  logic [X-1:0] scale;
  assign scale_nan = Scaled && (scales_i[15:8] == 255 || scales_i[7:0] == 255);
  assign scale     = Scaled ? scales_i[15:8] + scales_i[7:0] - 254 : 0;

  // How far widening lowers the exponent of a subnormal, in formats whose values are normal in f16.
  function automatic logic [X-1:0] lowered(input logic [10:0] sig, input int frac);
    lowered = 0;
    for (int n = 0; n <= frac; n++) lowered = Widen && sig[n] ? X'(frac - n) : lowered;
  endfunction

  for (genvar k = 0; k < Block; k++) begin : g_product
    logic a_sign, a_inf, a_nan, b_sign, b_inf, b_nan;
    logic [AExp-1:0] a_exp;
    logic [BExp-1:0] b_exp;
    logic [AFrac:0]  a_sig;
    logic [BFrac:0]  b_sig;
    spec_fields #(.Format(AFormat), .Flush(Flush))
        u_a (a_i[k*AWidth +: AWidth], a_sign, a_exp, a_sig, a_inf, a_nan);
    spec_fields #(.Format(BFormat), .Flush(Flush))
        u_b (b_i[k*BWidth +: BWidth], b_sign, b_exp, b_sig, b_inf, b_nan);

    logic [AFrac+BFrac+1:0] sig;
    logic [W-1:0]           magnitude;
    logic [X-1:0]           exp;
    logic                   infinite, nan;
    assign sig              = a_sig * b_sig;
    assign signs[k]         = a_sign ^ b_sign;
    assign zeros[k]         = a_sig == 0 || b_sig == 0;
    assign exp              = a_exp + b_exp - ABias - BBias + scale - Lsb;
    assign exps[k*X +: X]   = exp - lowered(a_sig, AFrac) - lowered(b_sig, BFrac);
    assign magnitude        = W'(sig) << X'(exp - AFrac - BFrac);
    assign values[k*W +: W] = signs[k] ? -magnitude : magnitude;

    assign infinite = a_inf || b_inf
                      || (Family == Late && !Scaled && magnitude >> (Emax + 1 - Lsb) != 0);
    assign nan      = a_nan || b_nan || scale_nan || ((a_inf || b_inf) && zeros[k]);
    assign specials[k*3 +: 3] = {nan, infinite && signs[k], infinite && !signs[k]};
  end

  spec_term #(.Format(OutFormat), .Flush(Flush), .Lsb(Lsb), .W(W), .X(X))
      u_c (c_i, signs[Block], exps[Block*X +: X], values[Block*W +: W], specials[Block*3 +: 3]);
  assign zeros[Block] = values[Block*W +: W] == 0;

  logic [2:0] special;
  always_comb begin
    special = 0;
    for (int k = 0; k <= Block; k++) special = special | specials[k*3 +: 3];
  end

  // ---- The families ----

  logic signed [W-1:0] sum;
  logic [OutWidth-1:0] result;

  logic signed [W-1:0] held;
  assign held = W'($signed(held_i[31:0])) << AccLsb - Lsb;

  if (Family == Fixed) begin : g_fixed
    localparam logic signed [W-1:0] End = W'(1) << AccMsb - Lsb;
    logic signed [W-1:0] kept;
    always_comb begin
      sum = held;
      for (int k = 0; k < Block; k++)
        sum = sum + to_multiple(values[k*W +: W], AccLsb - Lsb, AlignRound);
      kept = !AccClamp ? ((sum + End) & (2 * End - 1)) - End
           : sum >= End ? End - 1 : sum < -End ? -End : sum;
    end
    assign held_o = {held_i[34:32] | special, 32'(kept >>> AccLsb - Lsb)};
    assign result = '0;
  end else begin : g_no_register
    assign held_o = '0;
  end

  if (AddsHeld) begin : g_promote
    assign sum    = held + values[Block*W +: W];
    assign result = finish(sum, IeeeDown && (held != 0 || signs[Block]), held_i[34:32] | special);
  end

  if (Family == Exact && !AddsHeld) begin : g_exact
    always_comb begin
      sum = 0;
      for (int k = 0; k <= Block; k++) sum = sum + values[k*W +: W];
      result = finish(sum, IeeeDown ? !(&(zeros & ~signs)) : &(zeros & signs), special);
    end
  end

  if (Family == Fused) begin : g_fused
    logic signed [X-1:0] e;
    always_comb begin
      e = ExpFloor > Lsb ? ExpFloor - Lsb : NoTerm;
      for (int k = 0; k <= Block; k++) e = zeros[k] ? e : larger(e, exps[k*X +: X]);
      sum = 0;
      for (int k = 0; k <= Block; k++) sum = sum + keep(values[k*W +: W], AlignBits, e, AlignRound);
      result = finish(sum, 1'b0, special);
    end
  end

  function automatic int group_of(input int k);
    group_of = GroupBy == 0 ? k % Groups : k / (Block / Groups);
  endfunction

  if (Family == Late) begin : g_late
    logic signed [X-1:0] eg, es, ec, e;
    logic signed [W-1:0] group, s, c;
    always_comb begin
      es = NoTerm;
      for (int k = 0; k < Block; k++) es = zeros[k] ? es : larger(es, exps[k*X +: X]);

      s = 0;
      for (int g = 0; g < Groups; g++) begin
        eg = NoTerm;
        for (int k = 0; k < Block; k++)
          if (group_of(k) == g) eg = zeros[k] ? eg : larger(eg, exps[k*X +: X]);
        group = 0;
        for (int k = 0; k < Block; k++)
          if (group_of(k) == g) group = group + keep(values[k*W +: W], AlignBits, eg, AlignRound);
        s = s + keep(group, MergeBits > 0 ? MergeBits : AlignBits, es, MergeRound);
      end

      ec     = exps[Block*X +: X];
      e      = larger(es, ec);
      c      = CCutoff >= 0 && e - ec > CCutoff ? '0 : values[Block*W +: W];
      sum    = keep(s, SumBits, e, MergeRound) + keep(c, CBits, e, MergeRound);
      result = finish(keep(sum, NormBits, leading(sum), MergeRound), 1'b0, special);
    end
  end

  // A heap: node 1 is the root of the tree, and the leaves are the rounded products.
  // Node 0 adds c to the root.
  if (Family == Pairwise) begin : g_pairwise
    logic [2*Block*OutWidth-1:0] nodes;
    for (genvar k = 0; k < Block; k++) begin : g_leaf
      assign nodes[(Block+k)*OutWidth +: OutWidth] =
          finish(values[k*W +: W], signs[k], specials[k*3 +: 3]);
    end

    for (genvar n = 0; n < Block; n++) begin : g_add
      logic         x_sign, y_sign;
      logic [W-1:0] x, y;
      logic [2:0]   x_special, y_special;
      spec_term #(.Format(OutFormat), .Flush(Flush), .Lsb(Lsb), .W(W), .X(X))
          u_x (n == 0 ? c_i : nodes[2*n*OutWidth +: OutWidth], x_sign, , x, x_special),
          u_y (nodes[(2*n+1)*OutWidth +: OutWidth], y_sign, , y, y_special);
      assign nodes[n*OutWidth +: OutWidth] =
          finish(x + y, IeeeDown ? x_sign || y_sign : x_sign && y_sign, x_special | y_special);
    end
    assign result = nodes[OutWidth-1:0];
  end

  assign d_o = !Saturate                        ? result
             : result[OutWidth-2:0] > Infinity  ? '0
             : result[OutWidth-2:0] == Infinity ? result - 1'b1 : result;
endmodule
