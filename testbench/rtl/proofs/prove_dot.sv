// What mfma_dot promises. `UNIT is its parameter list, as in .Family(2), .Block(8), ...

module spec_unit #(
  parameter int Family = 0, Block = 1, Saturate = 0, AWidth = 4, BWidth = 4, OutWidth = 4
) (
  input  logic [Block*AWidth-1:0] a_i,
  input  logic [Block*BWidth-1:0] b_i,
  input  logic [OutWidth-1:0]     c_i,
  output logic [OutWidth-1:0]     d_o
);
  if (Family == mfma_pkg::FamilyInteger) begin : g_integer
    spec_integer #(.Block(Block), .Saturate(Saturate)) u_spec (.*);
  end else begin : g_float
    spec_dot #(`UNIT, .AWidth(AWidth), .BWidth(BWidth), .OutWidth(OutWidth))
        u_spec (.random_i(32'd0), .scales_i(16'd0), .held_i(35'd0), .held_o(), .*);
  end
endmodule

// From any state, and whatever follows it, a block's result comes out Latency clocks later.
// bad_o means something only in that clock.
module prove_result #(
  parameter int Family = 0, Block = 1, Saturate = 0, AWidth = 4, BWidth = 4, OutWidth = 4,
  parameter int Latency = 1
) (
  input  logic                    clk_i,
  input  logic [Block*AWidth-1:0] a_i,
  input  logic [Block*BWidth-1:0] b_i,
  input  logic [OutWidth-1:0]     c_i,
  output logic                    bad_o
);
  logic                valid_o;
  logic [OutWidth-1:0] d_o, want;
  mfma_dot #(`UNIT) u_dut (.rst_ni(1'b1), .valid_i(1'b1), .ready_o(), .ready_i(1'b1), .*);
  spec_unit #(Family, Block, Saturate, AWidth, BWidth, OutWidth) u_spec (.d_o(want), .*);

  logic [Latency*OutWidth-1:0] wants_q;
  always_ff @(posedge clk_i) wants_q <= {wants_q, want};

  assign bad_o = !valid_o || d_o != wants_q[Latency*OutWidth-1 -: OutWidth];
endmodule

// Results leave once each and in order, under any gaps, stalls and resets, for ever.
// The prover picks one block with watch_i, and so what holds for that block holds for all.
// Each block is one of two, chosen by which_i, whose results differ.
module prove_handshake #(
  parameter int Family = 0, Block = 1, Saturate = 0, AWidth = 4, BWidth = 4, OutWidth = 4,
  parameter int Latency = 1
) (
  input  logic clk_i, reset_i, valid_i, ready_i, watch_i, which_i,
  output logic bad_o
);
  logic [Block*AWidth-1:0] a_i;
  logic [Block*BWidth-1:0] b_i;
  logic [OutWidth-1:0]     c_i;
  assign a_i = which_i ? {Block{AWidth'(3)}} : '0;
  assign b_i = which_i ? {Block{BWidth'(3)}} : '0;
  assign c_i = which_i ? OutWidth'(13) : '0;

  // The unit powers up in any state, and is reset in the first clock.
  logic started_q = 1'b0;
  logic rst_ni;
  always_ff @(posedge clk_i) started_q <= 1'b1;
  assign rst_ni = started_q && !reset_i;

  logic                ready_o, valid_o;
  logic [OutWidth-1:0] d_o, want;
  mfma_dot #(`UNIT) u_dut (.*);
  spec_unit #(Family, Block, Saturate, AWidth, BWidth, OutWidth) u_spec (.d_o(want), .*);

  logic entering, leaving;
  assign entering = valid_i && ready_o;
  assign leaving  = valid_o && ready_i;

  logic [4:0]          inside_q = 0;  // blocks that have entered and not left
  logic [4:0]          place_q  = 0;  // of the watched block among them, from 1; 0 if there is none
  logic [4:0]          waited_q = 0;  // clocks since it entered in which ready_i was high
  logic [OutWidth-1:0] want_q   = 0;
  logic                stalled_q = 1'b0;

  always_ff @(posedge clk_i) begin
    inside_q  <= inside_q + entering - leaving;
    stalled_q <= valid_o && !ready_i;
    if (place_q != 0) begin
      place_q  <= place_q - leaving;
      waited_q <= waited_q + ready_i;
    end else if (entering && watch_i) begin
      place_q  <= inside_q + 1 - leaving;
      waited_q <= 0;
      want_q   <= want;
    end
    if (!rst_ni) {inside_q, place_q, stalled_q} <= 0;
  end

  logic invented, wrong, lost, withdrawn, stuck;
  assign invented  = valid_o && inside_q == 0;
  assign wrong     = valid_o && place_q == 1 && d_o != want_q;
  assign lost      = place_q != 0 && waited_q >= Latency;
  assign withdrawn = stalled_q && !valid_o;
  assign stuck     = !ready_o && (ready_i || inside_q == 0);
  assign bad_o     = (started_q && (invented || wrong || lost || withdrawn))
                     || (rst_ni ? stuck : ready_o);
endmodule
