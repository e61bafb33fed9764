// The fixed family: each product is rounded to the last bit of a two's complement register and
// added there. The loop is that one addition, so a row can bring a block on every clock.
// Stages: multiply, sum, accumulate.
module mfma_dot_fixed #(
  parameter      Unit   = mfma_pkg::set(mfma_pkg::DefaultUnit, mfma_pkg::AccMsb, 15),
  localparam int Block  = mfma_pkg::get(Unit, mfma_pkg::Block),
  localparam int AWidth = mfma_pkg::width_of(Unit, mfma_pkg::AFormat),
  localparam int BWidth = mfma_pkg::width_of(Unit, mfma_pkg::BFormat),
  localparam int Width  = mfma_pkg::register_width(Unit)
) (
  input  logic                    clk_i,
  input  logic                    en_i,
  input  logic [Block*AWidth-1:0] a_i,
  input  logic [Block*BWidth-1:0] b_i,
  input  logic [7:0]              scale_a_i, scale_b_i,
  input  logic                    add_i,      // the sum stage holds a block,
  input  logic                    clear_i,    // which starts a run
  output logic [1:0]              special_o,  // of the run so far; unless finite, the register
  output logic [Width-1:0]        register_o  // means nothing
);
  localparam bit Clamp    = mfma_pkg::register_clamps(Unit);
  localparam int Lsb      = mfma_pkg::register_lsb(Unit);
  localparam int ExpWidth = mfma_pkg::product_exp_bits(Unit);
  localparam int SigWidth = 2 + mfma_pkg::product_frac_bits(Unit);

  // Once the scales put every bit of every product above the register's sign, larger ones change
  // nothing: the block adds 0 to a register that wraps, and 0 or too much to one that clamps.
  localparam int ScaleBias  = mfma_pkg::scale_bias(Unit);
  localparam int Bias       = mfma_pkg::product_bias(Unit) + ScaleBias;
  localparam int ProductLsb = 2 - Bias - mfma_pkg::product_frac_bits(Unit);
  localparam int MaxScale   = mfma_pkg::min(mfma_pkg::max(Lsb + Width - ProductLsb, 0),
                                            2 * ScaleBias);

  logic [1:0] scale_special;
  logic [8:0] scale, limited;

  mfma_scale #(.Unit(Unit)) u_scale (
    .scale_a_i, .scale_b_i, .special_o(scale_special), .exp_o(scale)
  );
  assign limited = scale > 9'(MaxScale) ? 9'(MaxScale) : scale;

  // A product starts above the largest one and the register's last bit, and shifts right.
  localparam int Top        = mfma_pkg::max(mfma_pkg::product_top(Unit) + MaxScale - ScaleBias,
                                            Lsb + 1);
  localparam int TopExp     = Top - 2 + Bias;
  localparam int ShiftWidth = mfma_pkg::max($clog2(TopExp + 1), ExpWidth);
  localparam int TermWidth  = 1 + Top - Lsb;
  localparam int TreeWidth  = TermWidth + $clog2(Block + 1);

  // A register that wraps needs none of the sum's bits above its own.
  localparam int SumWidth = Clamp ? TreeWidth : mfma_pkg::min(TreeWidth, Width);

  logic [Block-1:0]           plus_inf, minus_inf, carries;
  logic [Block*TermWidth-1:0] terms;

  for (genvar i = 0; i < Block; i++) begin : g_lane
    // Stage: multiply.
    logic                  unused_zero, sign_d, sign_q;
    logic [ExpWidth-1:0]   exp;
    logic [ShiftWidth-1:0] shift_q;
    logic [SigWidth-1:0]   sig_d, sig_q;

    mfma_multiply #(.Unit(Unit)) u_multiply (
      .a_i(a_i[i*AWidth +: AWidth]), .b_i(b_i[i*BWidth +: BWidth]),
      .special_o({minus_inf[i], plus_inf[i]}), .zero_o(unused_zero),
      .sign_o(sign_d), .exp_o(exp), .sig_o(sig_d)
    );

    always_ff @(posedge clk_i) begin
      if (en_i) begin
        sign_q  <= sign_d;
        shift_q <= ShiftWidth'(TopExp - 32'(limited)) - ShiftWidth'(exp);
        sig_q   <= sig_d;
      end
    end

    // Stage: sum.
    mfma_align #(
      .InWidth(SigWidth), .KeptWidth(TermWidth - 1), .ShiftWidth(ShiftWidth),
      .Mode(mfma_pkg::get(Unit, mfma_pkg::AlignRound))
    ) u_align (
      .sign_i(sign_q), .sig_i(sig_q), .shift_i(shift_q),
      .term_o(terms[i*TermWidth +: TermWidth]), .carry_o(carries[i])
    );
  end

  logic [1:0]           multiply_special_q, sum_special_q;
  logic [TreeWidth-1:0] tree, unused_tree;
  logic [SumWidth-1:0]  sum_q;

  mfma_add_tree #(.Count(Block), .Width(TermWidth), .SumWidth(TreeWidth)) u_sum (
    .terms_i(terms), .carries_i(carries), .sum_o(tree)
  );
  assign unused_tree = tree;

  always_ff @(posedge clk_i) begin
    if (en_i) begin
      multiply_special_q <= {|minus_inf, |plus_inf} | scale_special;
      sum_special_q      <= multiply_special_q;
      sum_q              <= tree[SumWidth-1:0];
    end
  end

  // Stage: accumulate. A total fits if every bit from the register's sign up is the same.
  localparam int TotalWidth = mfma_pkg::max(SumWidth, Width) + 1;

  logic [Width-1:0]      held, nearer_end;
  logic [TotalWidth-1:0] total;
  logic                  fits;
  assign held       = clear_i ? '0 : register_o;
  assign total      = TotalWidth'($signed(held)) + TotalWidth'($signed(sum_q));
  assign fits       = total[TotalWidth-1:Width-1] == '0 || &total[TotalWidth-1:Width-1];
  assign nearer_end = {total[TotalWidth-1], {(Width - 1){!total[TotalWidth-1]}}};

  always_ff @(posedge clk_i) begin
    if (en_i && add_i) begin
      special_o  <= sum_special_q | (clear_i ? mfma_pkg::Finite : special_o);
      register_o <= Clamp && !fits ? nearer_end : total[Width-1:0];
    end
  end

`ifdef MFMA_TRACE
  localparam int Words      = mfma_pkg::RegisterSlots;
  localparam int Sum        = 1 + 2 * Block;
  localparam int Accumulate = Sum + 1 + Words;

  logic [63:0] trace [Accumulate + 1 + Words];

  // The checkpoints show the exponents with the whole of the scales.
  int trace_top_q;
  always_ff @(posedge clk_i) if (en_i) trace_top_q <= TopExp + 32'(scale) - 32'(limited);

  for (genvar i = 0; i < Block; i++) begin : g_trace_product
    assign trace[1+i]       = mfma_pkg::trace_signed(g_lane[i].sign_q, 64'(g_lane[i].sig_q));
    assign trace[1+Block+i] = mfma_pkg::trace_exp(trace_top_q - 32'(g_lane[i].shift_q), Bias);
  end

  logic [64*Words-1:0] trace_sum, trace_register;
  assign trace_sum      = (64 * Words)'($signed(sum_q[mfma_pkg::min(SumWidth, Width)-1:0]));
  assign trace_register = (64 * Words)'($signed(register_o));
  for (genvar w = 0; w < Words; w++) begin : g_trace_word
    assign trace[Sum+1+w]        = trace_sum[64*w +: 64];
    assign trace[Accumulate+1+w] = trace_register[64*w +: 64];
  end

  assign trace[0]          = 64'(multiply_special_q);
  assign trace[Sum]        = 64'(sum_special_q);
  assign trace[Accumulate] = 64'(special_o);
`endif
endmodule
