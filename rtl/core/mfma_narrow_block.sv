// Unpacks a block of f8f6f4, whose code says which of five formats it has. As in mfma_widen,
// nothing is normalised. An 8-bit block has only 16 elements. Zeros follow them, so the last two of
// the unit's four groups take no part, whatever finite numbers the other operand has there.
//
// This is one loop rather than an mfma_unpack for each format and element, because a simulator
// would have to build 16,384 of those for a core.
module mfma_narrow_block #(
  localparam int Block    = 32,
  localparam int InWidth  = mfma_core_pkg::NarrowWidth + mfma_core_pkg::TagWidth,
  localparam int OutWidth = mfma_pkg::width(mfma_core_pkg::AnyNarrow)
) (
  input  logic [InWidth-1:0]        block_i,
  output logic [Block*OutWidth-1:0] block_o,
  output logic [7:0]                scale_o
);
  localparam logic [2:0] E4m3 = 3'd0, E5m2 = 3'd1, E2m3 = 3'd2, E3m2 = 3'd3;  // and 4 is e2m1

  localparam int Bias = mfma_pkg::bias(mfma_core_pkg::AnyNarrow);

  logic [2:0]                            code;
  logic [mfma_core_pkg::NarrowWidth-1:0] elements;
  assign {code, scale_o, elements} = block_i;

  localparam int E4m3Rebias = Bias - mfma_pkg::bias(mfma_pkg::E4m3);
  localparam int E3m2Rebias = Bias - mfma_pkg::bias(mfma_pkg::E3m2);
  localparam int E2Rebias   = Bias - mfma_pkg::bias(mfma_pkg::E2m3);

  logic [4:0] rebias;
  assign rebias = 5'(code == E5m2 ? 0 : code == E4m3 ? E4m3Rebias
                                      : code == E3m2 ? E3m2Rebias : E2Rebias);

  // An element as each width would have it, and its fields in the widths of the unpacked format.
  logic [7:0] eight;
  logic [5:0] six;
  logic [3:0] four;
  logic       sign, normal;
  logic [4:0] field;
  logic [2:0] frac;
  logic [1:0] special;

  always_comb begin
    for (int k = 0; k < Block; k++) begin
      eight = k < Block / 2 ? elements[8*(k%16) +: 8] : '0;
      six   = elements[6*k +: 6];
      four  = elements[4*k +: 4];
      case (code)
        E4m3:    {sign, field, frac} = {eight[7], 1'b0, eight[6:0]};
        E5m2:    {sign, field, frac} = {eight, 1'b0};
        E2m3:    {sign, field, frac} = {six[5], 3'b0, six[4:0]};
        E3m2:    {sign, field, frac} = {six[5], 2'b0, six[4:0], 1'b0};
        default: {sign, field, frac} = {four[3], 3'b0, four[2:0], 2'b0};
      endcase
      normal = field != '0;

      // Only e5m2 fills the field, and only e4m3 fills all of the rest.
      if (&field)                   special = frac != '0 ? mfma_pkg::Nan : {sign, !sign};
      else if (&{field[3:0], frac}) special = mfma_pkg::Nan;
      else                          special = mfma_pkg::Finite;

      block_o[k*OutWidth +: OutWidth] =
          {special, sign, (field | 5'(!normal)) + rebias, normal, frac};
    end
  end
endmodule
