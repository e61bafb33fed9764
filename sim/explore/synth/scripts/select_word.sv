// For techmap: `words[n*Width +: Width]` as a tree of multiplexers. Yosys would build a shifter as
// wide as all the words and then prune it, which takes minutes for a register of 64 lanes.
(* techmap_celltype = "$shiftx" *)
module select_word (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  parameter _TECHMAP_CONSTMSK_B_ = 0, _TECHMAP_CONSTVAL_B_ = 0;

  input  [A_WIDTH-1:0] A;
  input  [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;

  localparam Low = $clog2(Y_WIDTH), High = $clog2(A_WIDTH);
  localparam Zeros = _TECHMAP_CONSTMSK_B_ & ~_TECHMAP_CONSTVAL_B_;

  if (Y_WIDTH == 1 << Low && A_WIDTH == 1 << High && Low < High && High <= B_WIDTH
      && Zeros % Y_WIDTH == Y_WIDTH - 1) begin : g_words
    \$bmux #(.WIDTH(Y_WIDTH), .S_WIDTH(High - Low)) _TECHMAP_REPLACE_ (
      .A(A), .S(B[High-1:Low]), .Y(Y)
    );
  end else begin : g_other
    wire _TECHMAP_FAIL_ = 1'b1;
  end
endmodule
