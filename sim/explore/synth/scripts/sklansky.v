// The carries of every adder and comparator, in log2(WIDTH) levels: half as many as Yosys's own
// Brent-Kung tree has. Yosys tries templates in the order of their names, and its own begin with _90.
(* techmap_celltype = "$lcu" *)
module _80_sklansky (P, G, CI, CO);
  parameter WIDTH = 2;

  (* force_downto *) input  [WIDTH-1:0] P, G;
  input                                 CI;
  (* force_downto *) output [WIDTH-1:0] CO;

  wire [1023:0] _TECHMAP_DO_ = "proc; opt -fast";

  // Whether the bits from the start of i's group up to i propagate a carry, and generate one.
  (* force_downto *) reg [WIDTH-1:0] p, g;
  integer half, i;

  always @* begin
    p    = P;
    g    = G;
    g[0] = g[0] | p[0] & CI;
    // Groups double in size: each bit of the upper half takes in the whole lower half.
    for (half = 1; half < WIDTH; half = 2 * half)
      for (i = 0; i < WIDTH; i = i + 1)
        if (i & half) begin
          g[i] = g[i] | p[i] & g[i/half*half-1];
          p[i] = p[i] & p[i/half*half-1];
        end
  end

  assign CO = g;
endmodule
