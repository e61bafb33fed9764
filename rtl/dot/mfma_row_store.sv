// One register for each row in rotation. A result that is on its way in is passed straight on, so
// the store adds no clock to the loop that it closes.
module mfma_row_store #(
  parameter  int Rows     = 1,
  parameter  int Width    = 32,
  localparam int RowWidth = mfma_pkg::row_width(Rows)
) (
  input  logic                clk_i,
  input  logic                en_i,
  input  logic [RowWidth-1:0] row_i,           // the row to read
  output logic [Width-1:0]    value_o,
  input  logic                result_valid_i,  // the loop's last stage holds a row's next value
  input  logic [RowWidth-1:0] result_row_i,
  input  logic [Width-1:0]    result_i,
  input  logic                start_i,         // a new row begins, in place of any such result
  input  logic [RowWidth-1:0] start_row_i,
  input  logic [Width-1:0]    start_value_i
);
  logic [Rows*Width-1:0] values_q;

  for (genvar r = 0; r < Rows; r++) begin : g_row
    logic starts, ends;
    assign starts = start_i && start_row_i == RowWidth'(r);
    assign ends   = result_valid_i && result_row_i == RowWidth'(r);

    always_ff @(posedge clk_i) begin
      if (en_i && (starts || ends)) values_q[r*Width +: Width] <= starts ? start_value_i : result_i;
    end

    logic [Width-1:0] picked;
    if (r == 0) begin : g_first
      assign picked = values_q[0 +: Width];
    end else begin : g_next
      assign picked = row_i == RowWidth'(r) ? values_q[r*Width +: Width] : g_row[r-1].picked;
    end
  end

  assign value_o = result_valid_i && result_row_i == row_i ? result_i : g_row[Rows-1].picked;
endmodule
