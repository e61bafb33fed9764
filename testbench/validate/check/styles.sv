// An i8 multiply-add in each style of control. With `wrong` tied to 1, each has a fault of its style.
module hls (
  input  logic               ap_clk, ap_rst_n, ap_start, wrong,
  input  logic signed [ 7:0] a, b,
  input  logic signed [31:0] c,
  output logic               ap_ready, ap_done,
  output logic signed [31:0] ap_return
);
  logic waited;
  assign ap_ready = waited && ap_start;
  always_ff @(posedge ap_clk) begin
    waited    <= ap_rst_n && ap_start && !waited;
    ap_done   <= ap_rst_n && ap_ready;
    ap_return <= c + $signed({a[7] && !wrong, a}) * b;
  end
endmodule

// Shift and add. It reads its operands all along, and `finished` stays high until the next `go`.
module serial (
  input  logic        clock, reset, go, wrong,
  input  logic [15:0] factors,
  input  logic [15:0] c_high, c_low,
  output logic        finished,
  output logic [31:0] result
);
  logic [ 3:0] step;
  logic [31:0] addend;
  assign finished = step[3];
  assign addend   = factors[step] ? 32'($signed(factors[15:8])) << step : 0;
  always_ff @(posedge clock) begin
    if (!finished) {step, result} <= {step + 4'd1, step == 7 && !wrong ? result - addend : result + addend};
    if (go) {step, result} <= {4'd0, c_high, c_low};
    if (reset) step <= 8;
  end
endmodule

// The fault takes b from the bus, as if the streams moved together.
module streams (
  input  logic               aclk, aresetn, wrong,
  input  logic               s_axis_a_tvalid, s_axis_b_tvalid, s_axis_c_tvalid, m_axis_result_tready,
  input  logic signed [ 7:0] s_axis_a_tdata, s_axis_b_tdata,
  input  logic signed [31:0] s_axis_c_tdata,
  output logic               s_axis_a_tready, s_axis_b_tready, s_axis_c_tready, m_axis_result_tvalid,
  output logic signed [31:0] m_axis_result_tdata
);
  logic signed [7:0] b_q;
  logic              has_b, fires;
  assign fires = has_b && s_axis_a_tvalid && s_axis_c_tvalid && !m_axis_result_tvalid;
  assign {s_axis_a_tready, s_axis_b_tready, s_axis_c_tready} = {fires, !has_b, fires};
  always_ff @(posedge aclk) begin
    if (!has_b) b_q <= s_axis_b_tdata;
    if (fires) m_axis_result_tdata <= s_axis_c_tdata + s_axis_a_tdata * (wrong ? s_axis_b_tdata : b_q);
    has_b                <= aresetn && (has_b ? !fires : s_axis_b_tvalid);
    m_axis_result_tvalid <= aresetn && (fires || (m_axis_result_tvalid && !m_axis_result_tready));
  end
endmodule

// It adds on every clock. The fault is a register of 24 bits, which only a long row can fill.
module cleared (
  input  logic               clk, clr, wrong,
  input  logic signed [ 7:0] a, b,
  output logic signed [31:0] d
);
  logic signed [15:0] product;
  logic signed [31:0] sum;
  assign d = wrong ? 32'($signed(sum[23:0])) : sum;
  always_ff @(posedge clk) begin
    product <= a * b;
    sum     <= clr ? 0 : sum + 32'(product);
  end
endmodule

// The fault leaves a row's last product out, unless it is the only one.
module marked (
  input  logic               clk, rst, in_valid, first, last, wrong,
  input  logic signed [ 7:0] a, b,
  output logic               out_valid,
  output logic signed [31:0] d
);
  always_ff @(posedge clk) begin
    if (in_valid && !(wrong && last && !first)) d <= (first ? 0 : d) + a * b;
    out_valid <= !rst && in_valid && last;
  end
endmodule

// 3 x 2 x 2. The fault is one bit of one element's c.
module tile (
  input  logic               clk, wrong,
  input  logic signed [ 7:0] a [3][2],
  input  logic        [31:0] b,
  input  logic        [31:0] c [6],
  output logic        [31:0] d [6]
);
  always_ff @(posedge clk) begin
    for (int i = 0; i < 3; i++) begin
      for (int j = 0; j < 2; j++) begin
        d[2*i+j] <= $signed(c[2*i+j] & ~(32'(wrong && i == 2 && j == 1) << 9))
                    + a[i][0] * $signed(b[8*j +: 8]) + a[i][1] * $signed(b[16+8*j +: 8]);
      end
    end
  end
endmodule

// Output stationary, 2 x 2. The fault feeds column 1 from row 0 of a in both rows.
module systolic (
  input  logic         clk, clear, in_valid, wrong,
  input  logic [ 15:0] a, b,
  output logic [127:0] d
);
  always_ff @(posedge clk) begin
    for (int e = 0; e < 4; e++) begin
      if (in_valid) d[32*e +: 32] <= $signed(d[32*e +: 32])
          + $signed(a[(wrong && e == 3 ? 0 : e / 2 * 8) +: 8]) * $signed(b[e%2*8 +: 8]);
    end
    if (clear) d <= 0;
  end
endmodule

// wrong=1 makes one bit x for one sum, and wrong=2 breaks an assertion that has no $fatal.
module careless (
  input  logic               clk,
  input  logic        [ 1:0] wrong,
  input  logic signed [ 7:0] a, b,
  input  logic signed [31:0] c,
  output logic        [31:0] d
);
  logic [31:0] sum;
  assign sum = c + a * b;
  always_ff @(posedge clk) begin
    d <= {sum[31:5], wrong == 1 && sum == 0 ? 1'bx : sum[4], sum[3:0]};
    assert (wrong != 2 || a != -128);
  end
endmodule
