// Which formats each bank of dot units serves, and the sizes and ages that follow. A set of formats
// has a bit for each format's number.
package mfma_bank_pkg;
  // The set that a bank serves, out of those that are wanted. The rest of these take such a set.
  function automatic int members(input int arch, input int bank, input int wanted);
    members = 0;
    for (int f = 0; f < mfma_instructions::Formats; f++)
      members[f] = wanted[f] && mfma_instructions::bank(arch, 4'(f)) == bank;
  endfunction

  function automatic int count(input int formats);
    count = 0;
    for (int f = 0; f < mfma_instructions::Formats; f++) if (formats[f]) count = count + 1;
  endfunction

  // The number of the set's nth format, counting from 0.
  function automatic logic [3:0] member(input int formats, input int n);
    member = '0;
    for (int f = 0; f < mfma_instructions::Formats; f++)
      if (formats[f] && count(formats & ((1 << f) - 1)) == n) member = 4'(f);
  endfunction

  function automatic logic [mfma_pkg::UnitWidth-1:0] first_unit(input int arch, input int formats);
    first_unit = mfma_instructions::unit(arch, member(formats, 0));
  endfunction

  // One field of each member's unit, as mfma_shared_dot takes it.
  function automatic logic [mfma_pkg::ListWidth-1:0] list(
      input int arch, input int formats, input int field);
    list = '0;
    for (int f = mfma_instructions::Formats - 1; f >= 0; f--) begin
      if (formats[f])
        list = {list[mfma_pkg::ListWidth-33:0],
                mfma_pkg::get(mfma_instructions::unit(arch, 4'(f)), field)};
    end
  endfunction

  // f8f6f4 has a bank to itself.
  function automatic logic is_narrow(input int formats);
    is_narrow = (formats & 1 << mfma_instructions::F8f6f4) != 0;
  endfunction

  // Whether the bank has 32 more units, for doubled forms.
  function automatic logic doubles(input int arch, input int formats);
    doubles = (formats & mfma_architectures::doubled_formats(arch)) != 0;
  endfunction

  // The bits of a unit's A, or B.
  function automatic int block_width(input int arch, input int formats, input int operand);
    block_width = mfma_pkg::block_width(
        list(arch, formats, operand), list(arch, formats, mfma_pkg::Block), count(formats))
        + (is_narrow(formats) ? mfma_core_pkg::TagWidth : 0);
  endfunction

  // The late family takes c a clock before its join, which is the third stage from the end.
  function automatic int c_delay(input int arch, input int formats);
    c_delay = mfma_pkg::get(first_unit(arch, formats), mfma_pkg::Family) == mfma_pkg::FamilyLate
              ? mfma_pkg::latency_of(first_unit(arch, formats)) - 4 : 0;
  endfunction

  // The ages at which a slot's A and B enter the bank's units, and its results leave. A bank that
  // doubles takes every c at WideEntry, which leaves 4 clocks to the next.
  function automatic int entry_age(input int arch, input int formats);
    entry_age = formats[5'(mfma_instructions::F64)] || doubles(arch, formats)
                ? mfma_core_pkg::WideEntry - c_delay(arch, formats) : 0;
  endfunction

  function automatic int exit_age(input int arch, input int formats);
    exit_age = entry_age(arch, formats) + mfma_pkg::latency_of(mfma_pkg::set(
        first_unit(arch, formats), mfma_pkg::Block,
        mfma_pkg::longest(list(arch, formats, mfma_pkg::Block), count(formats))));
  endfunction
endpackage
