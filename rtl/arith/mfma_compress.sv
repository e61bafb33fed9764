// Reduces Count two's complement terms and as many carries to two of each, with the same sum.
// This is carry-save addition: a row of full adders turns three numbers into two, and no carry
// travels further than the next bit.
module mfma_compress #(
  parameter int Count    = 8,
  parameter int Width    = 27,
  parameter int SumWidth = 30   // at least Width, and enough for the sum
) (
  input  logic [Count*Width-1:0] terms_i,
  input  logic [Count-1:0]       carries_i,
  output logic [2*SumWidth-1:0]  terms_o,   // only their sum fits: each alone may have wrapped
  output logic [1:0]             carries_o
);
  localparam int Adders = mfma_pkg::max(Count - 2, 0);
  localparam int Nodes  = Adders * 3 + 2;

  // The leaves come first. Each row of adders takes the three oldest nodes that no other has taken,
  // and makes two more. Its carries move up a bit, which leaves room for one of carries_i.
  for (genvar n = 0; n < Nodes; n++) begin : g_node
    logic [SumWidth-1:0] value;
    if (n < Count) begin : g_leaf
      assign value = SumWidth'($signed(terms_i[n*Width +: Width]));
    end else if (Count == 1) begin : g_no_second_term
      assign value = '0;
    end else begin : g_adders
      localparam int Row = (n - Count) / 2;

      logic [SumWidth-1:0] x, y, z;
      assign x     = g_node[3*Row].value;
      assign y     = g_node[3*Row+1].value;
      assign z     = g_node[3*Row+2].value;
      assign value = (n - Count) % 2 == 0 ? (x & y | (x ^ y) & z) << 1 | SumWidth'(carries_i[Row])
                                          : x ^ y ^ z;
    end
  end

  assign terms_o   = {g_node[Nodes-1].value, g_node[Nodes-2].value};
  assign carries_o = 2'(carries_i[Count-1:Adders]);
endmodule
