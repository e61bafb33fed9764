// libmfmasim's dot products for a SystemVerilog testbench. The imports are the functions of
// <mfmasim.h> themselves, so a simulator needs this file and the library, and no other C.
package mfmasim_pkg;
  // Not for callers. A size_t is a `longint unsigned`, which needs a 64-bit simulator.
  localparam int LongestSlice = 1024;
  localparam int MessageSize = 512;

  import "DPI-C" function int mfmasim_unit_create(
    input string name, output chandle unit,
    output byte message[MessageSize], input longint unsigned message_size);
  import "DPI-C" function int unsigned mfmasim_unit_block(input chandle unit);
  import "DPI-C" function int unsigned mfmasim_unit_bits(input chandle unit, input int operand);
  import "DPI-C" function int unsigned mfmasim_unit_scale_block(input chandle unit);
  import "DPI-C" function int mfmasim_dot_scaled(
    input chandle unit,
    input longint unsigned a[LongestSlice], input longint unsigned b[LongestSlice],
    input byte unsigned a_scales[LongestSlice], input byte unsigned b_scales[LongestSlice],
    input longint unsigned k, input longint unsigned c, output longint unsigned d);
  import "DPI-C" function int mfmasim_dot(
    input chandle unit,
    input longint unsigned a[LongestSlice], input longint unsigned b[LongestSlice],
    input longint unsigned k, input longint unsigned c, output longint unsigned d);

  // A unit, for buses of these widths. Element k of `a` and `b` starts at bit k times its width.
  // They may hold any number of elements: a short block is filled up, and blocks are chained.
  class mfmasim_unit #(
    parameter int AWidth = 128,
    parameter int BWidth = AWidth,
    parameter int CWidth = 32,
    parameter int ScaleWidth = 8
  );
    local chandle unit;  // lasts until the simulation ends
    local int a_bits, b_bits, c_bits, products, scale_block, slice;

    // `name` is a preset or a variation. A bad name, or widths that do not suit it, are fatal.
    function new(string name);
      byte message[MessageSize];
      string cause = "";
      int step;

      if (mfmasim_unit_create(name, unit, message, 64'(MessageSize)) != 0) begin
        for (int i = 0; message[i] != 0; i++) cause = $sformatf("%s%c", cause, message[i]);
        $fatal(1, "mfmasim: %s", cause);
      end
      a_bits   = mfmasim_unit_bits(unit, 0);
      b_bits   = mfmasim_unit_bits(unit, 1);
      c_bits   = mfmasim_unit_bits(unit, 2);
      products = AWidth / a_bits;
      if (AWidth != products * a_bits || BWidth != products * b_bits || CWidth != c_bits)
        $fatal(1, "mfmasim: %s needs widths of k * %0d, k * %0d and %0d, not %0d, %0d and %0d",
               name, a_bits, b_bits, c_bits, AWidth, BWidth, CWidth);

      scale_block = mfmasim_unit_scale_block(unit);
      step = scale_block != 0 ? scale_block : mfmasim_unit_block(unit);
      slice = products <= LongestSlice ? products : LongestSlice / step * step;
      if (slice == 0)
        $fatal(1, "mfmasim: %s takes at most %0d products here", name, LongestSlice);
    endfunction

    // c + a[0]*b[0] + a[1]*b[1] + ..., bit for bit as the unit computes it.
    function bit [CWidth-1:0] dot(bit [AWidth-1:0] a, bit [BWidth-1:0] b, bit [CWidth-1:0] c);
      return compute(a, b, c, 0, '0, '0);
    endfunction

    // The same with block scales. Byte j of each side is the E8M0 scale of scale block j.
    function bit [CWidth-1:0] dot_scaled(
        bit [AWidth-1:0] a, bit [BWidth-1:0] b, bit [ScaleWidth-1:0] a_scales,
        bit [ScaleWidth-1:0] b_scales, bit [CWidth-1:0] c);
      if (scale_block == 0) $fatal(1, "mfmasim: the unit takes no scales");
      else if (ScaleWidth != 8 * scales_for(products))
        $fatal(1, "mfmasim: ScaleWidth must be %0d, not %0d", 8 * scales_for(products), ScaleWidth);
      return compute(a, b, c, 1, a_scales, b_scales);
    endfunction

    local function int scales_for(int count);
      return (count + scale_block - 1) / scale_block;
    endfunction

    local function bit [CWidth-1:0] compute(
        bit [AWidth-1:0] a, bit [BWidth-1:0] b, bit [CWidth-1:0] c, bit is_scaled,
        bit [ScaleWidth-1:0] a_scales, bit [ScaleWidth-1:0] b_scales);
      longint unsigned a_slice[LongestSlice], b_slice[LongestSlice];
      byte unsigned a_bytes[LongestSlice], b_bytes[LongestSlice];
      longint unsigned sum = 64'(c);

      for (int first = 0; first < products; first += slice) begin
        int count = products - first < slice ? products - first : slice;
        int status;

        for (int k = 0; k < count; k++) begin
          a_slice[k] = 64'(a >> (first + k) * a_bits) & ~(~64'b0 << a_bits);
          b_slice[k] = 64'(b >> (first + k) * b_bits) & ~(~64'b0 << b_bits);
        end
        if (is_scaled) begin
          for (int j = 0; j < scales_for(count); j++) begin
            a_bytes[j] = 8'(a_scales >> 8 * (first / scale_block + j));
            b_bytes[j] = 8'(b_scales >> 8 * (first / scale_block + j));
          end
          status =
              mfmasim_dot_scaled(unit, a_slice, b_slice, a_bytes, b_bytes, 64'(count), sum, sum);
        end else begin
          status = mfmasim_dot(unit, a_slice, b_slice, 64'(count), sum, sum);
        end
        if (status != 0) $fatal(1, "mfmasim: the library refused a row");
      end
      return CWidth'(sum);
    endfunction
  endclass
endpackage
