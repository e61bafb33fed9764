// Stands in for mfma_dot, around the sound one. A plusarg picks a fault, which strikes one block.
module mfma_dot (
  input  logic        clk_i, rst_ni, valid_i, ready_i,
  input  logic [11:0] a_i, b_i,
  input  logic [9:0]  c_i,
  output logic        ready_o, valid_o,
  output logic [9:0]  d_o
);
  localparam int Victim = 5;

  logic       ready, valid, repeat_q = 0, stuck_q = 0, was_reset_q = 0;
  logic [9:0] d;
  int         results = 0;
  bit         loses, repeats, sticks, errs;

  initial begin
    loses   = $test$plusargs("loses") != 0;
    repeats = $test$plusargs("repeats") != 0;
    sticks  = $test$plusargs("sticks") != 0;
    errs    = $test$plusargs("errs") != 0;
  end

  sound_dot u_sound (.valid_i(valid_i && !stuck_q), .ready_o(ready), .valid_o(valid), .d_o(d), .*);

  assign ready_o = ready && !stuck_q;
  assign valid_o = repeat_q || (valid && !(loses && results == Victim));
  assign d_o     = d ^ 10'(errs && d[9]);  // this one strikes every negative result

  always_ff @(posedge clk_i) begin
    if (!rst_ni) was_reset_q <= 1;
    if (was_reset_q && rst_ni && valid) results <= results + 1;
    repeat_q <= rst_ni && valid && repeats && results == Victim;
    stuck_q  <= rst_ni && (stuck_q || (valid && sticks && results == Victim));
  end
endmodule
