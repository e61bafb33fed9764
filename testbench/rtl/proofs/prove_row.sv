// What mfma_unit promises for one row of Blocks blocks. `UNIT is its parameter list, and `BLOCK
// and `PROMOTION those of spec_dot for a block and for a promotion.

`define REACH 6  // how far a proof lets the scales move a product, which keeps the integers short

// A row as the rules of docs/arithmetic.md state it. A promotion is one exact step of spec_dot,
// whose product is the inner accumulator times 1.
module spec_row #(
  parameter int Blocks = 2, RunBlocks = 2, Block = 1, Fixed = 0, HasInner = 1, RandomBits = 1,
  parameter int AWidth = 4, BWidth = 4, OutWidth = 4, AccWidth = 4
) (
  input  logic [Blocks*Block*AWidth-1:0] a_i,
  input  logic [Blocks*Block*BWidth-1:0] b_i,
  input  logic [OutWidth-1:0]            c_i,
  input  logic [Blocks*2*RandomBits-1:0] random_i,
  input  logic [15:0]                    scales_i,  // of the whole row
  output logic [OutWidth-1:0]            d_o
);
  localparam int Held = Fixed ? 3 + 32 : AccWidth;  // a register has its special values on top

  for (genvar t = 0; t < Blocks; t++) begin : g_block
    logic [Held-1:0]     acc_before, acc;
    logic [OutWidth-1:0] c_before, c;
    logic [AccWidth-1:0] rounded;
    logic [34:0]         held;
    if (t == 0) begin : g_first
      assign c_before   = c_i;
      assign acc_before = HasInner ? '0 : c_i;
    end else begin : g_next
      assign c_before   = g_block[t-1].c;
      assign acc_before = HasInner && t % RunBlocks == 0 ? '0 : g_block[t-1].acc;
    end

    spec_dot #(`BLOCK, .AWidth(AWidth), .BWidth(BWidth), .OutWidth(AccWidth)) u_block (
      .a_i(a_i[t*Block*AWidth +: Block*AWidth]), .b_i(b_i[t*Block*BWidth +: Block*BWidth]),
      .c_i(Fixed ? AccWidth'(0) : AccWidth'(acc_before)), .held_i(35'(acc_before)),
      .random_i(32'(random_i[2*t*RandomBits +: RandomBits])), .d_o(rounded), .held_o(held),
      .scales_i
    );
    assign acc = Fixed ? Held'(held) : Held'(rounded);

    if (!HasInner) begin : g_plain
      assign c = acc;
    end else if (t == Blocks - 1 || (t + 1) % RunBlocks == 0) begin : g_promotion
      spec_dot #(`PROMOTION, .AWidth(AccWidth), .BWidth(4), .OutWidth(OutWidth)) u_promotion (
        .a_i(Fixed ? AccWidth'(0) : AccWidth'(acc)), .b_i(4'b0010), .c_i(c_before), .held_i(35'(acc)),
        .random_i(32'(random_i[(2*t+1)*RandomBits +: RandomBits])), .d_o(c), .held_o(),
        .scales_i(16'd0)
      );
    end else begin : g_within_run
      assign c = c_before;
    end
  end

  assign d_o = g_block[Blocks-1].c;
endmodule

// After a reset in any state, the row is offered as fast as the unit takes it. All inputs are those
// of the first clock. bad_o means something only in clock Clocks, by when the result must wait.
module prove_row #(
  parameter int Blocks = 2, RunBlocks = 2, Block = 1, Fixed = 0, HasInner = 1, RandomBits = 1,
  parameter int AWidth = 4, BWidth = 4, OutWidth = 4, AccWidth = 4, RowWidth = 1
) (
  input  logic                           clk_i,
  input  logic [Blocks*Block*AWidth-1:0] a_i,
  input  logic [Blocks*Block*BWidth-1:0] b_i,
  input  logic [OutWidth-1:0]            c_i,
  input  logic [Blocks*2*RandomBits-1:0] random_i,
  input  logic [15:0]                    scales_i,
  output logic                           bad_o
);
  logic                           started_q = 1'b0;
  logic [3:0]                     sent_q = 0;
  logic [Blocks*Block*AWidth-1:0] a_q;
  logic [Blocks*Block*BWidth-1:0] b_q;
  logic [Blocks*2*RandomBits-1:0] random_q;
  logic [15:0]                    scales_q;
  logic [OutWidth-1:0]            c_q, want, want_q, d_o;
  logic                           valid_i, ready_o, valid_o;

  spec_row #(Blocks, RunBlocks, Block, Fixed, HasInner, RandomBits, AWidth, BWidth, OutWidth, AccWidth)
      u_spec (.d_o(want), .*);

  assign valid_i = started_q && sent_q < Blocks;
  mfma_unit #(`UNIT) u_dut (
    .clk_i, .rst_ni(started_q), .valid_i, .ready_o, .a_i(a_q[Block*AWidth-1:0]),
    .b_i(b_q[Block*BWidth-1:0]), .c_i(sent_q == 0 ? c_q : ~c_q), .last_i(sent_q == Blocks - 1),
    .random_i(random_q[2*RandomBits-1:0]), .row_i(RowWidth'(0)), .valid_o, .ready_i(1'b0), .d_o,
    .scale_a_i(scales_q[15:8]), .scale_b_i(scales_q[7:0])
  );

  always_ff @(posedge clk_i) begin
    started_q <= 1'b1;
    if (!started_q) begin
      {a_q, b_q, c_q, random_q, scales_q, want_q} <= {a_i, b_i, c_i, random_i, scales_i, want};
    end else if (valid_i && ready_o) begin
      sent_q   <= sent_q + 1;
      a_q      <= a_q >> Block * AWidth;
      b_q      <= b_q >> Block * BWidth;
      random_q <= random_q >> 2 * RandomBits;
    end
  end

  logic [8:0] scale;
  logic       covered;
  assign scale   = scales_q[15:8] + scales_q[7:0];
  assign covered = (scale >= 254 - `REACH && scale <= 254 + `REACH)
                   || scales_q[15:8] == 255 || scales_q[7:0] == 255;

  assign bad_o = covered && (!valid_o || d_o != want_q);
endmodule
