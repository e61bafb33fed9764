// Checks the unit against the .memh files, which hold a block a line, under gaps, stalls and a
// reset in flight. It prints "N passed, M failed", and fails through $fatal.
module mfma_dot_tb #(
  parameter int Vectors  = `MFMA_VECTORS,  // lines in each file
  parameter int AWidth   = `MFMA_A_WIDTH,  // of the whole port
  parameter int BWidth   = `MFMA_B_WIDTH,
  parameter int OutWidth = `MFMA_OUT_WIDTH,
  parameter int Latency  = `MFMA_LATENCY   // clocks from a block's entry to its result, unstalled
);
  localparam int Patience    = 1000;  // clocks without a result that count as a hang
  localparam int PhaseClocks = 32;    // of each kind of traffic
  localparam int MostShown   = 10;    // mismatches

  logic                clk_i, rst_ni, valid_i, ready_o, valid_o, ready_i;
  logic [AWidth-1:0]   a_i;
  logic [BWidth-1:0]   b_i;
  logic [OutWidth-1:0] c_i, d_o;

  // The extra top bit stays set in a word that no file filled, even where a simulator has no x.
  logic [AWidth:0]   a [0:Vectors-1];
  logic [BWidth:0]   b [0:Vectors-1];
  logic [OutWidth:0] c [0:Vectors-1];
  logic [OutWidth:0] d [0:Vectors-1];
  logic              last [0:Vectors-1];  // the block ends a row, and so has a result

  int          sent = 0, received = 0, passed = 0, clocks = 0, waited = 0;
  bit          broken = 0;   // by a fault after which no result can be trusted
  bit          offered = 0;  // a block was on the inputs, and was not taken
  bit          stalled = 0;  // a result was on the outputs, and was not taken
  logic [31:0] noise = 32'h1badcafe;

`ifdef MFMA_ROWS
  // One row at a time.
  logic [`MFMA_RANDOM-1:0]                    random [0:Vectors-1], random_i;
  logic [mfma_pkg::row_width(`MFMA_ROWS)-1:0] row_i;
  logic                                       last_i;
  logic [7:0]                                 scale_a [0:Vectors-1], scale_a_i;
  logic [7:0]                                 scale_b [0:Vectors-1], scale_b_i;
  assign row_i = '0;

  mfma_unit u_dot (.*);
`else
  mfma_dot u_dot (.*);
`endif

  // The line whose result is due next.
  function automatic int due();
    int line;
    line = received;
    while (line < Vectors && !last[line]) line++;
    due = line;
  endfunction

  task automatic require(input logic holds, input string complaint);
    if (holds !== 1'b1 && !broken) begin
      $display("clock %0d: %s", clocks, complaint);
      broken = 1;
    end
  endtask

  task automatic load_vectors;
    for (int i = 0; i < Vectors; i++) begin
      a[i] = '1;
      b[i] = '1;
      c[i] = '1;
      d[i] = '1;
      last[i] = 1;
    end
    $readmemh("a.memh", a);
    $readmemh("b.memh", b);
    $readmemh("c.memh", c);
    $readmemh("d.memh", d);
`ifdef MFMA_ROWS
    $readmemh("last.memh", last);
    $readmemh("random.memh", random);
`ifdef MFMA_SCALES
    $readmemh("scale_a.memh", scale_a);
    $readmemh("scale_b.memh", scale_b);
`else
    for (int i = 0; i < Vectors; i++) begin
      scale_a[i] = 8'h7f;
      scale_b[i] = 8'h7f;
    end
`endif
`endif
    require(Vectors > 0, "there are no vectors");
    for (int i = 0; i < Vectors; i++) begin
      require(!(a[i][AWidth] | b[i][BWidth] | c[i][OutWidth] | d[i][OutWidth]),
              "a .memh file is missing or short; run in the folder that has them");
    end
  endtask

  task automatic check_result;
    int line;
    line = due();
    if (^d_o !== 1'bx && d_o === d[line][OutWidth-1:0]) begin
      passed += line + 1 - received;
    end else if (received - passed < MostShown) begin
      $display("line %0d: a %h b %h c %h gave %h, expected %h", line + 1, a[line][AWidth-1:0],
               b[line][BWidth-1:0], c[line][OutWidth-1:0], d_o, d[line][OutWidth-1:0]);
    end
    received = line + 1;
    waited   = 0;
  endtask

  task automatic tick;
    #1 clk_i = 1;
    #1 clk_i = 0;
    clocks++;
  endtask

  // One clock. A block, once offered, stays until it is taken; between blocks the operands are x.
  task automatic step(input logic offer, input logic accept);
    valid_i = offered || (offer && sent < Vectors);
    ready_i = accept;
    a_i     = valid_i ? a[sent][AWidth-1:0] : 'x;
    b_i     = valid_i ? b[sent][BWidth-1:0] : 'x;
    c_i     = valid_i ? c[sent][OutWidth-1:0] : 'x;
`ifdef MFMA_ROWS
    last_i    = valid_i && last[sent];
    random_i  = valid_i ? random[sent] : 'x;
    scale_a_i = valid_i ? scale_a[sent] : 'x;
    scale_b_i = valid_i ? scale_b[sent] : 'x;
`endif
    #1;
    require(^{valid_o, ready_o} !== 1'bx, "valid_o or ready_o is x");
    require(!valid_o || due() < sent, "valid_o is high with no block in flight");
    require(valid_o || !stalled, "valid_o fell before its result was taken");
`ifndef MFMA_HOLDS_BACK
    require(ready_o || !ready_i, "ready_o is low with no stall");
`endif
    require(waited < Patience, "timed out waiting for a result");
    waited++;
    if (valid_o && ready_i && !broken) check_result;
    if (valid_i && ready_o && !last[sent]) waited = 0;
    if (valid_i && ready_o) sent++;
    offered = valid_i && !ready_o;
    stalled = valid_o && !ready_i;
    tick;
  endtask

  // One clock of reset drops the blocks in flight, so they are sent again.
  task automatic reset;
    rst_ni  = 0;
    valid_i = 1;
    ready_i = 0;
    #1 require(!ready_o, "ready_o is high in reset");
    tick;
    rst_ni  = 1;
    sent    = received;
    offered = 0;
    stalled = 0;
  endtask

  // In turn: full rate, gaps, stalls, and both. An xorshift gives every simulator the same traffic.
  task automatic run_until(input int results);
    logic gaps, stalls;
    while (received < results && !broken) begin
      noise          = noise ^ (noise << 13);
      noise          = noise ^ (noise >> 17);
      noise          = noise ^ (noise << 5);
      {stalls, gaps} = 2'(clocks / PhaseClocks);
      step(!(gaps && noise[0]), !(stalls && noise[16]));
    end
  endtask

  initial begin
    clk_i = 0;
    load_vectors;
    reset;

    while (sent <= due() && !broken) step(1, 1);
    repeat (Latency - 1) step(1, 1);
    require(received == 0 && valid_o, "the first result did not take Latency clocks");

    run_until(Vectors / 2);
    repeat (Latency + 1) step(1, 0);  // fills the pipeline
    reset;
    run_until(Vectors);
    repeat (Latency + 1) step(0, 1);  // nothing more may come out

    // A vector that never ran has failed, and a fault after the last one counts as one failure.
    $display("%0d passed, %0d failed", passed, broken && passed == Vectors ? 1 : Vectors - passed);
    if (broken || passed != Vectors) $fatal(1, "mfma_dot failed");
  end
endmodule
