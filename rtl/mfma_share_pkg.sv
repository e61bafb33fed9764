// How units that differ only in AFormat, BFormat and Block come to share one datapath. They are its
// members, and each of those three fields is a list.
package mfma_share_pkg;
  localparam int MaxMembers = 32;
  localparam int ListWidth  = 32 * MaxMembers;

  typedef logic [ListWidth-1:0] list_t;  // 32 bits for each member, the first one lowest

  function automatic int item(input list_t list, input int member);
    item = list[32*member +: 32];
  endfunction

  function automatic int longest(input list_t blocks, input int count);
    longest = 0;
    for (int m = 0; m < count; m++) longest = mfma_pkg::max(longest, item(blocks, m));
  endfunction

  // The bits of the widest block of A, or of B.
  function automatic int block_width(input list_t formats, input list_t blocks, input int count);
    block_width = 0;
    for (int m = 0; m < count; m++)
      block_width = mfma_pkg::max(block_width, item(blocks, m) * mfma_pkg::width(item(formats, m)));
  endfunction

  // Whether a format has every exponent of the listed ones.
  function automatic logic spans(input int format, input list_t formats, input int count);
    spans = 1'b1;
    for (int m = 0; m < count; m++) begin
      if (mfma_pkg::bias(item(formats, m)) > mfma_pkg::bias(format)
          || mfma_pkg::max_exp(item(formats, m)) - mfma_pkg::bias(item(formats, m))
             > mfma_pkg::max_exp(format) - mfma_pkg::bias(format))
        spans = 1'b0;
    end
  endfunction

  // The narrowest unpacked format that holds every number of the listed ones.
  function automatic int common_format(input list_t formats, input int count);
    int frac_bits;
    frac_bits = 0;
    for (int m = 0; m < count; m++)
      frac_bits = mfma_pkg::max(frac_bits, mfma_pkg::frac_bits(item(formats, m)));

    common_format = 0;
    for (int exp_bits = 9; exp_bits >= 2; exp_bits--) begin
      for (int kind = mfma_pkg::KindUnpackedFnuz; kind >= mfma_pkg::KindUnpacked; kind--) begin
        if (spans(kind << 24 | exp_bits << 8 | frac_bits, formats, count))
          common_format = kind << 24 | exp_bits << 8 | frac_bits;
      end
    end
  endfunction
endpackage
