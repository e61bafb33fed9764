"""Writes the RTL's instruction table and the manual's from the one in the C library.

Usage: generate.py PATH/TO/mfmasim
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[3]
ARCHS = (1, 2, 3)

Instruction = dict[str, Any]  # as `mfmasim layout ARCH --json` lists it
Tables = dict[int, list[Instruction]]

PACKAGE = """\
// The matrix instructions, by architecture and opcode. Do not edit: `./dev tables` writes this
// file from cmodel/tables/instructions.c.
package mfma_instructions;
  // Which dot units an instruction uses.
  localparam int Formats = {format_count};
{formats}

  typedef struct packed {{
    logic [3:0] format;
    logic [2:0] log_size, log_blocks;
    logic [1:0] log_steps;
    logic [6:0] cycles;          // 0 if there is no such instruction
    logic [6:0] vector_blocked;  // clocks
    logic [2:0] regs_a, regs_b;
    logic [5:0] regs_c;
    logic       has_cbsz, has_blgp, has_neg, sparse, xdl;
  }} row_t;

  localparam int RowWidth = {row_width};

  function automatic logic has_format(input int arch, input logic [3:0] format);
    case (arch)
{has_format}
      default: has_format = 1'b0;
    endcase
  endfunction
{rows}
  function automatic logic [RowWidth-1:0] row(input int arch, input logic [6:0] opcode);
    row = arch == 1 ? cdna1(opcode) : arch == 2 ? cdna2(opcode) : cdna3(opcode);
  endfunction

`ifdef MFMA_WAVES
  function automatic logic [8*{name_size}-1:0] mnemonic(input logic [1:0] arch,
                                               input logic [6:0] opcode);
    case ({{arch, opcode}})
{mnemonics}
      default: mnemonic = '0;
    endcase
  endfunction
`endif
endpackage
"""

ROWS = """
  function automatic logic [RowWidth-1:0] cdna{arch}(input logic [6:0] opcode);
    case (opcode)
{cases}
      default: cdna{arch} = '0;
    endcase
  endfunction
"""

PAGE = """\
# The matrix instructions

Each of `blocks` independent products computes D (M×N) = A (M×K) · B (K×N) + C. `./dev tables`
writes this page from `cmodel/tables/instructions.c`; `mfmasim layout` prints the same figures.

| column | |
|---|---|
| unit | the [dot unit](arithmetic.md) that does the arithmetic |
| steps | blocks of that unit for each result |
| cycles | AMD's issue interval, in clocks; see [the core](core.md) |
| vector | how many of those clocks are open to vector instructions |
| A, B, C | registers of each operand; D has as many as C |
| modifiers | `cbsz` with ABID (on a sparse form: the index set), `blgp`, or `neg` in BLGP's bits |
| class | chooses the wait states |

The `v_smfmac` forms are sparse: A stores two of every four values, and K counts all four.
"""

SECTION = """
## CDNA{arch}

| instruction | opcode | M×N×K | blocks | unit | steps | cycles | vector | A, B, C | modifiers \
| class |
|---|--:|---|--:|---|--:|--:|--:|---|---|---|
{rows}
"""


def read_tables(program: str | Path) -> Tables:
    def read(arch: int) -> list[Instruction]:
        listing = subprocess.check_output([program, "layout", f"cdna{arch}", "--json"])
        return sorted(json.loads(listing)["instructions"], key=lambda x: int(x["opcode"]))

    return {arch: read(arch) for arch in ARCHS}


def format_of(instruction: Instruction) -> str:
    """cdna3.fp8_bf8 gives Fp8Bf8, and cdna2.bf16_1k gives Bf16_1k."""
    name = instruction["unit"].partition(".")[2]
    return re.sub(r"(?:^|_)([a-z])", lambda letter: letter[1].upper(), name)


def log2(value: int) -> int:
    assert value.bit_count() == 1, f"the core needs a power of two, not {value}"
    return value.bit_length() - 1


def numbers_of(x: Instruction) -> list[tuple[int, int]]:
    """The width and value of each field of row_t between the format and the flags."""
    return [
        (3, log2(x["m"])),
        (3, log2(x["blocks"])),
        (2, log2(x["steps"])),
        (7, x["cycles"]),
        (7, x["cycles"] - x["valu_coexec_cycles"]),
        (3, x["regs_a"]),
        (3, x["regs_b"]),
        (6, x["regs_c"]),
    ]


def flags_of(x: Instruction) -> list[bool]:
    return [x["cbsz_abid"], x["blgp"], x["neg"], x["sparse"], x["class"] == "xdl"]


def rtl_case(arch: int, x: Instruction) -> str:
    assert all(value < 2**width for width, value in numbers_of(x)), x["mnemonic"]
    fields = [f"{format_of(x)},".ljust(8)]
    fields += [f"{width}'d{value},".ljust(5 + (width > 3)) for width, value in numbers_of(x)]
    fields.append(f"{len(flags_of(x))}'b" + "".join(str(int(flag)) for flag in flags_of(x)))
    return f"      7'd{x['opcode']}:".ljust(15) + f"cdna{arch} = {{{' '.join(fields)}}};"


def rtl_package(tables: Tables) -> str:
    everything = [(arch, x) for arch in ARCHS for x in tables[arch]]
    formats = sorted({format_of(x) for _, x in everything})
    sample = tables[1][0]

    def has_format(arch: int) -> str:
        used = {format_of(x) for x in tables[arch]}
        bits = "".join(str(int(name in used)) for name in reversed(formats))
        return f"      {arch}:       has_format = 1'({len(bits)}'b{bits} >> format);"

    return PACKAGE.format(
        format_count=len(formats),
        formats="\n".join(
            f"  localparam logic [3:0] {name:7} = 4'd{i};" for i, name in enumerate(formats)
        ),
        row_width=4 + sum(width for width, _ in numbers_of(sample)) + len(flags_of(sample)),
        has_format="\n".join(map(has_format, ARCHS)),
        rows="".join(
            ROWS.format(arch=arch, cases="\n".join(rtl_case(arch, x) for x in tables[arch]))
            for arch in ARCHS
        ),
        name_size=max(len(x["mnemonic"]) for _, x in everything),
        mnemonics="\n".join(
            f"      {{2'd{arch}, 7'd{x['opcode']}}}: mnemonic = \"{x['mnemonic']}\";"
            for arch, x in everything
        ),
    )


def page_row(x: Instruction) -> str:
    modifiers = {"cbsz": x["cbsz_abid"], "blgp": x["blgp"], "neg": x["neg"]}
    cells = [
        f"`{x['mnemonic']}`",
        x["opcode"],
        f"{x['m']}×{x['n']}×{x['k']}",
        x["blocks"],
        f"`{x['unit']}`",
        x["steps"],
        x["cycles"],
        x["valu_coexec_cycles"],
        f"{x['regs_a']}, {x['regs_b']}, {x['regs_c']}",
        " ".join(name for name, present in modifiers.items() if present),
        x["class"],
    ]
    return f"| {' | '.join(map(str, cells))} |"


def page(tables: Tables) -> str:
    return PAGE + "".join(
        SECTION.format(arch=arch, rows="\n".join(map(page_row, tables[arch]))) for arch in ARCHS
    )


def generated_files(program: str | Path) -> dict[Path, str]:
    tables = read_tables(program)
    return {
        ROOT / "rtl" / "core" / "mfma_instructions.sv": rtl_package(tables),
        ROOT / "docs" / "instructions.md": page(tables),
    }


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for path, text in generated_files(sys.argv[1]).items():
        path.write_text(text, encoding="utf-8")
