// An integer unit of two products with a handshake, for cdna3.i8,block=2. `mistake` chooses what it
// gets wrong, so that one build serves every test.
module queue (
  input  logic        clock, nreset,
  input  logic [ 3:0] mistake,
  input  logic        offer, accept,
  input  logic [15:0] left, right,
  input  logic [31:0] start,
  output logic        room, done,
  output logic [31:0] total
);
  localparam logic [3:0] IgnoresStall = 1, Repeats = 2, Jams = 3, Mute = 4, Finishes = 5,
                         Stops = 6, Loops = 7, KeepsOverReset = 8, TakesLateC = 9, Prints = 10;

  logic [ 1:0] full;
  logic [31:0] products, start_q, count;
  logic        advance;

  assign advance = accept || !full[1] || mistake == IgnoresStall;
  assign room = advance && !(mistake == Jams && count >= 40);
  assign done = (full[1] || (mistake == Repeats && start_q == 0 && count > 40)) && mistake != Mute;

  initial full = 0;

  always_ff @(posedge clock) begin
    if (advance) begin
      full <= {full[0], offer && room};
      products <= $signed(left[7:0]) * $signed(right[7:0]) +
                  $signed(left[15:8]) * $signed(right[15:8]);
      start_q <= start;
      total <= products + (mistake == TakesLateC ? start : start_q);
    end
    count <= count + 32'(offer && room);
    if (!nreset) begin
      count <= 0;
      if (mistake != KeepsOverReset) full <= 0;
    end else if (count == 40) begin
      if (mistake == Finishes) $finish;
      if (mistake == Stops) $error("an assertion of the design's own");
      if (mistake == Prints) $display("chatter");
      while (mistake == Loops) if ({$random, $random} == 0) $finish;
    end
  end
endmodule
