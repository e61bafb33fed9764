// What sets the architectures apart; cmodel/tables/architecture.h explains the names.
// Do not edit: `./dev tables` writes this file from cmodel/tables/architecture.c.
package mfma_architectures;
  // The value in an architecture's column, or 0 if there is no such architecture.
  function automatic int pick(input int arch, input int cdna1, cdna2, cdna3, cdna4);
    pick = arch == 1 ? cdna1 : arch == 2 ? cdna2 : arch == 3 ? cdna3 : arch == 4 ? cdna4 : 0;
  endfunction

  function automatic int alignment(input int arch);
    alignment = pick(arch, 1, 2, 2, 2);
  endfunction

  function automatic int one_file(input int arch);
    one_file = pick(arch, 0, 1, 1, 1);
  endfunction

  function automatic int has_fp16_ovfl(input int arch);
    has_fp16_ovfl = pick(arch, 0, 0, 1, 1);
  endfunction

  function automatic int acc_write_clock(input int arch);
    acc_write_clock = pick(arch, 12, 4, 4, 4);
  endfunction

  function automatic int short_waits(input int arch);
    short_waits = pick(arch, 1, 0, 0, 0);
  endfunction

  function automatic int operand_ports(input int arch);
    operand_ports = pick(arch, 2, 2, 2, 4);
  endfunction

  function automatic int drain_passes(input int arch);
    drain_passes = pick(arch, 0, 0, 0, 2);
  endfunction

  function automatic int has_sparse(input int arch);
    has_sparse = pick(arch, 0, 0, 1, 1);
  endfunction

  // The most bits of A, or of B, that a dot unit takes, in whole words.
  function automatic int block_width(input int arch);
    block_width = pick(arch, 64, 64, 128, 224);
  endfunction

  // The most products that a dot unit takes.
  function automatic int longest_block(input int arch);
    longest_block = pick(arch, 4, 4, 16, 32);
  endfunction

  // Of dot units; mfma_instructions::bank gives each format's.
  function automatic int banks(input int arch);
    banks = pick(arch, 4, 4, 5, 5);
  endfunction

  // A bit for each format that has forms for 64 dot units.
  function automatic int doubled_formats(input int arch);
    doubled_formats = pick(arch, 0, 0, 0, 1169);
  endfunction
endpackage
