// One element of a dot unit's a, b or c as a number, when the format changes from clock to clock.
// It is 0 past the end of a block. For simulation only.
module mfma_operand_view #(
  parameter int  Arch    = 3,
  parameter byte Operand = "c",  // "a", "b" or "c"
  parameter int  Element = 0
) (
  input logic [3:0]   format_i,
  input logic [255:0] bits_i
);
  localparam int Formats = mfma_instructions::Formats;
  localparam int F32     = 32'(mfma_instructions::F32);
  localparam int E5m2    = 'h502;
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
    end else if (4'(f) == mfma_instructions::F8f6f4 && Unit != '0) begin : g_narrow
      // The block's code picks the format.
      real by_code [8];

      for (genvar code = 0; code < 8; code++) begin : g_code
        localparam int Coded = code == 0 ? mfma_pkg::E4m3 : code == 1 ? E5m2
                             : code == 2 ? mfma_pkg::E2m3 : code == 3 ? mfma_pkg::E3m2
                                                                      : mfma_pkg::E2m1;
        localparam int Bits  = mfma_pkg::width(Coded);

        if (code <= 4 && Element < (Bits == 8 ? 16 : 32)) begin : g_number
          mfma_number_view #(.Format(Coded)) number (.word_i(64'(bits_i[Element*Bits +: Bits])));
          assign by_code[code] = number.value;
        end else begin : g_absent
          assign by_code[code] = 0.0;
        end
      end

      assign values[f] = by_code[bits_i[mfma_core_pkg::NarrowWidth + 8 +: 3]];
    end else if (Element < mfma_pkg::get(Unit, mfma_pkg::Block)) begin : g_number
      mfma_number_view #(.Format(Format)) number (.word_i(64'(bits_i[Element*Width +: Width])));
      assign values[f] = number.value;
    end else begin : g_absent
      assign values[f] = 0.0;
    end
  end

  assign value = 32'(format_i) < Formats ? values[format_i] : 0.0;
endmodule
