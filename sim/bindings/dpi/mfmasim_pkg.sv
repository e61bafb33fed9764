// libmfmasim's dot products for a SystemVerilog testbench. The imports are the functions of
// <mfmasim.h> themselves, so a simulator needs this file and the library, and no other C.
package mfmasim_pkg;
  // Not for callers. A size_t is a `longint unsigned`, which needs a 64-bit simulator.
  localparam int LongestBlock = 64;
  localparam int MessageSize = 512;

  import "DPI-C" function int mfmasim_unit_create(
    input string name, output chandle unit,
    output byte message[MessageSize], input longint unsigned message_size);
  import "DPI-C" function int unsigned mfmasim_unit_block(input chandle unit);
  import "DPI-C" function int unsigned mfmasim_unit_bits(input chandle unit, input int operand);
  import "DPI-C" function int mfmasim_dot(
    input chandle unit,
    input longint unsigned a[LongestBlock], input longint unsigned b[LongestBlock],
    input longint unsigned k, input longint unsigned c, output longint unsigned d);

  // A unit, for buses of these widths. Element k of `a` and `b` starts at bit k times its width.
  // They may hold any number of elements: a short block is filled up, and blocks are chained.
  class mfmasim_unit #(
    parameter int AWidth = 128,
    parameter int BWidth = AWidth,
    parameter int CWidth = 32
  );
    local chandle unit;  // lasts until the simulation ends
    local int a_bits, b_bits, c_bits, block, products;

    // `name` is a preset or a variation. A bad name, or widths that do not suit it, are fatal.
    function new(string name);
      byte message[MessageSize];
      string cause = "";

      if (mfmasim_unit_create(name, unit, message, 64'(MessageSize)) != 0) begin
        for (int i = 0; message[i] != 0; i++) cause = $sformatf("%s%c", cause, message[i]);
        $fatal(1, "mfmasim: %s", cause);
      end
      a_bits   = mfmasim_unit_bits(unit, 0);
      b_bits   = mfmasim_unit_bits(unit, 1);
      c_bits   = mfmasim_unit_bits(unit, 2);
      block    = mfmasim_unit_block(unit);
      products = AWidth / a_bits;
      if (AWidth != products * a_bits || BWidth != products * b_bits || CWidth != c_bits)
        $fatal(1, "mfmasim: %s needs widths of k * %0d, k * %0d and %0d, not %0d, %0d and %0d",
               name, a_bits, b_bits, c_bits, AWidth, BWidth, CWidth);
    endfunction

    // c + a[0]*b[0] + a[1]*b[1] + ..., bit for bit as the unit computes it.
    function bit [CWidth-1:0] dot(bit [AWidth-1:0] a, bit [BWidth-1:0] b, bit [CWidth-1:0] c);
      longint unsigned a_block[LongestBlock], b_block[LongestBlock];
      longint unsigned sum = 64'(c);

      for (int first = 0; first < products; first += block) begin
        int count = products - first < block ? products - first : block;

        for (int k = 0; k < count; k++) begin
          a_block[k] = 64'(a >> (first + k) * a_bits) & ~(~64'b0 << a_bits);
          b_block[k] = 64'(b >> (first + k) * b_bits) & ~(~64'b0 << b_bits);
        end
        if (mfmasim_dot(unit, a_block, b_block, 64'(count), sum, sum) != 0)
          $fatal(1, "mfmasim: the library refused a block");
      end
      return CWidth'(sum);
    endfunction
  endclass
endpackage
