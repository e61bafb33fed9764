// Holds the first half of a scaled form until its second half issues.
module mfma_prefix (
  input  logic                   clk_i, rst_ni,
  input  logic [63:0]            word_i,
  input  logic                   take_i,   // word_i is a prefix, and is offered
  input  logic                   issue_i,
  output mfma_core_pkg::prefix_t prefix_o
);
  logic [8:0] a_source, b_source;
  logic       held_q, legal_q, unused_bits;
  logic [7:0] a_number_q, b_number_q;
  logic [1:0] a_byte_q, b_byte_q;

  assign {b_source, a_source} = word_i[49:32];
  assign unused_bits          = ^word_i;

  always_ff @(posedge clk_i) begin
    held_q <= rst_ni && (take_i || (held_q && !issue_i));
    if (take_i) begin
      legal_q    <= a_source[8] && b_source[8] && word_i[10:8] == '0 && word_i[63:61] == '0;
      a_number_q <= a_source[7:0];
      b_number_q <= b_source[7:0];
      a_byte_q   <= {word_i[59], word_i[11]};
      b_byte_q   <= {word_i[60], word_i[12]};
    end
  end

  assign prefix_o = {held_q, legal_q, a_number_q, b_number_q, a_byte_q, b_byte_q};
endmodule
