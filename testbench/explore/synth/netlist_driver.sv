// Feeds a netlist the blocks in NAME.txt, with random stalls, and prints "NAME d" for each.
// A line is "chained a b c" in hex. A chained block takes the previous result as its c.
module netlist_driver #(
  parameter string Name     = "",
  parameter int    AWidth   = 1,
  parameter int    BWidth   = 1,
  parameter int    OutWidth = 1
) (
  input  logic                clk_i, ready_o, valid_o,
  input  logic [OutWidth-1:0] d_o,
  output logic                rst_ni, valid_i, ready_i, done,
  output logic [AWidth-1:0]   a_i,
  output logic [BWidth-1:0]   b_i,
  output logic [OutWidth-1:0] c_i
);
  localparam int Patience = 1000;  // clocks without a result

  int                  file /*verilator public_flat_rd*/;  // else $fscanf loses it, in 5.006
  int                  in_flight, waited;
  logic                more, chained;
  logic [AWidth-1:0]   a;
  logic [BWidth-1:0]   b;
  logic [OutWidth-1:0] c, result;

  function automatic void read_block();
    more = $fscanf(file, "%h %h %h %h", chained, a, b, c) == 4;
  endfunction

  initial begin
    {rst_ni, valid_i, ready_i, done, in_flight, waited} = '0;
    file = $fopen({Name, ".txt"}, "r");
    read_block();
  end

  always @(posedge clk_i) begin
    waited++;
    if (rst_ni && valid_o && ready_i) begin
      $display("%s %h", Name, d_o);
      result = d_o;
      in_flight--;
      waited = 0;
    end
    if (ready_o) valid_i <= 1'b0;
    if (ready_o && more && (!chained || in_flight == 0)) begin
      {valid_i, a_i, b_i, c_i} <= {1'b1, a, b, chained ? result : c};
      in_flight++;
      read_block();
    end
    rst_ni  <= 1'b1;
    ready_i <= $urandom % 4 != 0;
    done    <= (!more && in_flight == 0) || waited > Patience;
  end
endmodule
