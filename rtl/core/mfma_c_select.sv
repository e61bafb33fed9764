// The `c` of the slots that enter the dot units: C for a first step, and otherwise the results that
// come out on this clock. An f64 slot takes it late, so a narrow one may take its own beside it.
// A doubled slot counts as wide: its high words are those of the upper lanes.
module mfma_c_select #(
  localparam int HalfWidth = mfma_core_pkg::HalfWidth
) (
  input  mfma_core_pkg::c_read_t c_read_i,
  input  logic [HalfWidth-1:0]   read_low_i, read_high_i,  // from the register file
  input  logic [HalfWidth-1:0]   d_low_i, d_high_i,
  input  logic                   narrow_chained_i, wide_chained_i,
  output logic [HalfWidth-1:0]   narrow_o, wide_low_o, wide_high_o
);
  localparam int Units = mfma_core_pkg::Units;

  logic [31:0] narrow, sign;
  logic [63:0] wide;
  logic        is_inline, unused_fields;

  mfma_inline_constant u_constant (.source_i(c_read_i.source), .narrow_o(narrow), .wide_o(wide));

  assign sign          = {c_read_i.negate, 31'b0};
  assign is_inline     = c_read_i.is_inline;
  assign unused_fields = ^c_read_i;

  always_comb begin
    if (narrow_chained_i) narrow_o = d_low_i;
    else if (is_inline)   narrow_o = {Units{narrow}};
    else                  narrow_o = read_low_i;

    if (wide_chained_i) begin
      wide_low_o  = d_low_i;
      wide_high_o = d_high_i;
    end else if (is_inline && c_read_i.whole) begin
      wide_low_o  = {Units{narrow}};
      wide_high_o = {Units{narrow}};
    end else if (is_inline) begin
      wide_low_o  = {Units{wide[31:0]}};
      wide_high_o = {Units{wide[63:32] ^ sign}};
    end else begin
      wide_low_o  = read_low_i;
      wide_high_o = read_high_i ^ {Units{sign}};
    end
  end
endmodule
