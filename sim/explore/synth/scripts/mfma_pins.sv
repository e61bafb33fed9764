// The unit has more inputs than an iCE40 has pins, so a shift register drives them. That also
// makes the first stage a path between registers, which counts towards Fmax.
`include "ports.svh"

module mfma_pins (
  input  logic                       clk_i, serial_i,
  output logic                       ready_o, valid_o,
  output logic [`MFMA_OUT_WIDTH-1:0] d_o
);
  localparam int Inputs = 3 + `MFMA_IN_WIDTH;

  logic [Inputs:0] chain;
  logic            rst_ni, valid_i, ready_i;
  `MFMA_DECLARE(logic)

  assign chain[0] = serial_i;
  for (genvar i = 0; i < Inputs; i++) begin : g_chain
    SB_DFF u_bit (.C(clk_i), .D(chain[i]), .Q(chain[i+1]));
  end
  assign {rst_ni, valid_i, ready_i, `MFMA_OPERANDS} = chain[Inputs:1];

  @TOP@ u_dot (.clk_i, .rst_ni, .valid_i, .ready_o, `MFMA_CONNECT, .valid_o, .ready_i, .d_o);
endmodule
