// One element of a dot unit's a, b or c as a number, when the format changes from clock to clock.
// It is 0 past the end of a block. For simulation only.
module mfma_operand_view #(
  parameter int  Arch    = 3,
  parameter byte Operand = "c",  // "a", "b" or "c"
  parameter int  Element = 0
) (
  input logic [3:0]   format_i,
  input logic [127:0] bits_i
);
  localparam int Formats = mfma_instructions::Formats;
  localparam int F32     = 32'(mfma_instructions::F32);
  localparam int Field   = Operand == "a" ? mfma_pkg::AFormat
                         : Operand == "b" ? mfma_pkg::BFormat : mfma_pkg::OutFormat;

  real  value;
  logic unused_view;
  assign unused_view = ^bits_i || value > 0.0;

  real values [Formats];

  for (genvar f = 0; f < Formats; f++) begin : g_format
    localparam     Unit   = mfma_instructions::unit(Arch, 4'(f));
    localparam int Format = mfma_pkg::get(Unit, Field);
    localparam int Width  = mfma_pkg::width(Format);

    // All formats but two give f32, and share one conversion.
    if (Operand == "c" && Format == mfma_pkg::F32 && f != F32) begin : g_same
      assign values[f] = g_format[F32].g_number.number.value;
    end else if (Element < mfma_pkg::get(Unit, mfma_pkg::Block)) begin : g_number
      mfma_number_view #(.Format(Format)) number (.word_i(64'(bits_i[Element*Width +: Width])));
      assign values[f] = number.value;
    end else begin : g_absent
      assign values[f] = 0.0;
    end
  end

  assign value = 32'(format_i) < Formats ? values[format_i] : 0.0;
endmodule
