"""Writes the core's RTL tables, and the manual's page of instructions, from those in C.

Usage: generate.py PATH/TO/mfmasim
"""

import json
import re
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[3]
FAMILY_EXACT = 0  # as mfma_pkg numbers it
NARROW = "F8f6f4"  # the RTL's one format for all pairs of these, in the order of their codes
NARROW_TYPES = ["e4m3", "e5m2", "e2m3", "e3m2", "e2m1"]
NARROW_BLOCK_WIDTH = 7 * 32  # six words of elements, and one for their scale and code

Instruction = dict[str, Any]  # as `mfmasim layout ARCH --json` lists it


@dataclass
class Architecture:
    name: str
    number: int
    properties: dict[str, int]
    instructions: list[Instruction]  # by opcode
    units: dict[str, dict[str, int]]  # from a format, as the RTL names it, to mfma_dot's parameters
    banks: list[list[str]]  # the formats that each bank of dot units serves


PACKAGE = """\
// The matrix instructions, by architecture and opcode, and the dot units that they use.
// Do not edit: `./dev tables` writes this file from cmodel/tables/instructions.c and preset.c.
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
    logic [3:0] regs_a, regs_b;
    logic [5:0] regs_c;
    logic       has_cbsz, has_blgp, has_neg, sparse, xdl;
    logic       picks_formats, a_e5m2, b_e5m2;  // of f8f6f4: by CBSZ and BLGP, or by its opcode
  }} row_t;

  localparam int RowWidth = {row_width};

  // The opcodes whose formats are the codes in CBSZ and BLGP.
  function automatic logic [RowWidth-1:0] pair(input logic [6:0] opcode, input logic [2:0] a, b);
    case ({{opcode, a, b}})
{pairs}
      default: pair = '0;
    endcase
  endfunction

  function automatic logic [RowWidth-1:0] row(input int arch, input logic [6:0] opcode,
                                              input logic [2:0] cbsz, blgp);
    case ({{arch, opcode}})
{rows}
      default: row = '0;
    endcase
  endfunction

  // Takes the fields in which the units differ, and adds those that they share.
  function automatic logic [mfma_pkg::UnitWidth-1:0] preset(
{arguments});
    preset =
{fields};
  endfunction

  // All zeros if the architecture lacks the format.
  function automatic logic [mfma_pkg::UnitWidth-1:0] unit(input int arch, input logic [3:0] format);
    case ({{arch, format}})
{units}
      default: unit = '0;
    endcase
  endfunction

  // The bank of dot units that serves a format, or -1 if the architecture lacks it.
  function automatic int bank(input int arch, input logic [3:0] format);
    case ({{arch, format}})
{banks}
      default: bank = -1;
    endcase
  endfunction

`ifdef MFMA_WAVES
  function automatic logic [8*{name_size}-1:0] name(input logic [3:0] format);
    case (format)
{names}
      default: name = '0;
    endcase
  endfunction
`endif
endpackage
"""

ARCHITECTURES = """\
// What sets the architectures apart; cmodel/tables/architecture.h explains the names.
// Do not edit: `./dev tables` writes this file from cmodel/tables/architecture.c.
package mfma_architectures;
  // The value in an architecture's column, or 0 if there is no such architecture.
  function automatic int pick(input int arch, input int {names});
    pick = {choices} : 0;
  endfunction
{properties}endpackage
"""

PROPERTY = """
{comment}  function automatic int {name}(input int arch);
    {name} = pick(arch, {values});
  endfunction
"""

# Of the properties that are worked out here.
COMMENTS = {
    "block_width": "  // The most bits of A, or of B, that a dot unit takes, in whole words.\n",
    "longest_block": "  // The most products that a dot unit takes.\n",
    "doubled_formats": "  // A bit for each format that has forms for 64 dot units.\n",
    "banks": "  // Of dot units; mfma_instructions::bank gives each format's.\n",
}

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
An `f8f6f4` form has a unit for each pair of formats. Its row gives the least and the most that they
take: twice the steps and cycles if either has 8 bits, and 4, 6 or 8 registers for that many bits.
"""

SECTION = """
## {arch}

| instruction | opcode | M×N×K | blocks | unit | steps | cycles | vector | A, B, C | modifiers \
| class |
|---|--:|---|--:|---|--:|--:|--:|---|---|---|
{rows}
"""


def read_architectures(program: str | Path) -> list[Architecture]:
    def ask(*arguments: str) -> Any:
        return json.loads(subprocess.check_output([program, *arguments, "--json"]))

    presets = {unit["unit"]: unit["rtl_parameters"] for unit in ask("units")["units"]}
    plain = presets["cdna3.f16"]  # has mfma_dot's parameters; a core adds only the scales

    def parameters(x: Instruction) -> dict[str, int]:
        if x["unit"] not in presets:
            presets[x["unit"]] = ask("units", x["unit"])["rtl_parameters"]
        unit = presets[x["unit"]]
        return {key: unit[key] for key in plain} | {"ScaleBlock": unit.get("ScaleBlock", 0)}

    def read(name: str) -> Architecture:
        listing = ask("layout", name)
        instructions = sorted(listing["instructions"], key=lambda x: int(x["opcode"]))
        units = {format_of(x): parameters(x) for x in instructions}
        if NARROW in units:
            pairs = [parameters(x) for x in instructions if format_of(x) == NARROW]
            units[NARROW] = narrow_unit(pairs)
        properties = {key: int(value) for key, value in listing["properties"].items()}
        number, word_bits = properties.pop("number"), properties.pop("word_bits")
        assert word_bits == (128 if NARROW in units else 64), f"{name} needs another decoder"
        assert properties["acc_write_clock"] in (4, 12), f"{name} needs another vector unit"
        assert all((x["dot_units"] == 64) == (x["regs_a"] >= 4) for x in instructions)

        widest = max(max(block_widths(unit)) for unit in units.values())
        properties["has_sparse"] = int(any(x["sparse"] for x in instructions))
        properties["block_width"] = NARROW_BLOCK_WIDTH if NARROW in units else widest + -widest % 64
        properties["longest_block"] = max(unit["Block"] for unit in units.values())
        banks = banks_of(units)
        properties["banks"] = len(banks)
        return Architecture(name, number, properties, instructions, units, banks)

    names = {name.partition(".")[0] for name in presets if name.startswith("cdna")}
    archs = [read(name) for name in sorted(names)]
    numbers = sorted({name for arch in archs for name in arch.units})
    for arch in archs:
        doubled = {format_of(x) for x in arch.instructions if x["dot_units"] == 64}
        arch.properties["doubled_formats"] = sum(1 << numbers.index(name) for name in doubled)
    return archs


def narrow_unit(pairs: list[dict[str, int]]) -> dict[str, int]:
    """The scaled unit with the widest block. It gives the results of the others when their scales
    are 1 and zeros fill the groups that they lack."""
    own = ("AFormat", "BFormat", "Block", "Groups", "ScaleBlock")
    shared = {
        (unit["Block"] // unit["Groups"], *(n for x, n in unit.items() if x not in own))
        for unit in pairs
    }
    assert len(shared) == 1 and pairs[0]["GroupBy"] == 1, "the pairs cannot share their units"
    return max(pairs, key=lambda unit: (unit["ScaleBlock"], unit["Block"], block_widths(unit)))


def banks_of(units: dict[str, dict[str, int]]) -> list[list[str]]:
    """Units share a bank if they differ only in a, b and block. The exact family's do not: each
    lane of its accumulator would have to span the exponents of every format."""
    banks: dict[object, list[str]] = {}
    for name, unit in sorted(units.items()):
        rest = tuple(x for x in unit.items() if x[0] not in ("AFormat", "BFormat", "Block"))
        banks.setdefault(name if unit["Family"] == FAMILY_EXACT else rest, []).append(name)

    for names in banks.values():
        widths = {block_widths(units[name]) for name in names}
        one_chunk = all(width <= 64 for pair in widths for width in pair)
        assert one_chunk or len(widths) == 1, f"mfma_dot_bank gathers {names} in only one way"
    return list(banks.values())


def block_widths(unit: dict[str, int]) -> tuple[int, ...]:
    return tuple(unit["Block"] * width_of(unit[f"{x}Format"]) for x in "AB")


def width_of(format_code: int) -> int:
    """A format is 'hKPPEEFF: kind, then ignored, exponent and fraction bits."""
    return 1 + sum(format_code.to_bytes(4, "big")[1:])


def format_text(instruction: Instruction) -> str:
    name: str = instruction["unit"].partition(".")[2]
    return NARROW.lower() if instruction["a_type"] in NARROW_TYPES else name


def format_of(instruction: Instruction) -> str:
    """cdna3.fp8_bf8 gives Fp8Bf8, and cdna2.bf16_1k gives Bf16_1k."""
    return re.sub(r"(?:^|_)([a-z])", lambda letter: letter[1].upper(), format_text(instruction))


def picks_formats(instruction: Instruction) -> bool:
    return bool(instruction["mnemonic"].endswith(NARROW.lower()))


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
        (7, x["vector_blocked"]),
        (4, x["regs_a"]),
        (4, x["regs_b"]),
        (6, x["regs_c"]),
    ]


def flags_of(x: Instruction) -> list[bool]:
    flags = [x["cbsz_abid"], x["blgp"], x["neg"], x["sparse"], x["class"] == "xdl"]
    picks = picks_formats(x)
    return [*flags, picks, *(not picks and x[f"{side}_type"] == "e5m2" for side in "ab")]


def cases(result: str, rows: list[tuple[Architecture, str, str]]) -> str:
    """The arms of a case of {arch, something}, from each one's architecture, label and value."""
    labels = [f"{{32'd{arch.number}, {label}}}:" for arch, label, _ in rows]
    width = max(map(len, labels))
    return "\n".join(f"      {x:{width}} {result} = {row[2]};" for x, row in zip(labels, rows))


def opcode_cases(archs: list[Architecture]) -> dict[str, str]:
    rows, pairs = {}, []
    for arch in archs:
        for x in arch.instructions:
            label = f"7'd{x['opcode']}"
            value = "pair(opcode, cbsz, blgp)" if picks_formats(x) else rtl_row(x)
            rows[arch.number, label] = (arch, label, value)
            if picks_formats(x) and not x["scaled"]:
                a, b = (NARROW_TYPES.index(x[f"{side}_type"]) for side in "ab")
                pairs.append(f"      {{{label}, 6'o{a}{b}}}: pair = {rtl_row(x)};")
    return {"rows": cases("row", list(rows.values())), "pairs": "\n".join(pairs)}


def rtl_row(x: Instruction) -> str:
    assert all(value < 2**width for width, value in numbers_of(x)), x["mnemonic"]
    fields = [f"{format_of(x)},".ljust(8)]
    fields += [f"{width}'d{value},".ljust(5 + (width > 3)) for width, value in numbers_of(x)]
    fields.append(f"{len(flags_of(x))}'b" + "".join(str(int(flag)) for flag in flags_of(x)))
    return f"{{{' '.join(fields)}}}"


def literal(parameter: str, value: int) -> str:
    return f"'h{value:x}" if parameter.endswith("Format") else str(value)


def either(terms: list[str]) -> str:
    """Their OR, in as few lines as hold it."""
    words = " ".join(f"| {term}".replace(" ", "~") for term in terms)
    indent = " " * 4
    text = textwrap.fill(words, 99, initial_indent=indent, subsequent_indent=indent)
    return text.replace("~", " ").replace("|", " ", 1)


def unit_tables(archs: list[Architecture]) -> dict[str, str]:
    units = [(arch, name, unit) for arch in archs for name, unit in sorted(arch.units.items())]
    sample = units[0][2]
    varying = {
        parameter: re.sub(r"(?<=.)(?=[A-Z])", "_", parameter).lower()
        for parameter in sample
        if len({unit[parameter] for *_, unit in units}) > 1
    }
    fields = varying | {x: literal(x, n) for x, n in sample.items() if n and x not in varying}

    def preset(unit: dict[str, int]) -> str:
        return f"preset({', '.join(literal(x, unit[x]) for x in varying)})"

    banks = [(arch, x, str(n)) for arch in archs for n, xs in enumerate(arch.banks) for x in xs]
    return {
        "banks": cases("bank", banks),
        "arguments": textwrap.indent(
            textwrap.fill("input int " + ", ".join(varying.values()), 90), " " * 6
        ),
        "fields": either([f"mfma_pkg::field(mfma_pkg::{x}, {n})" for x, n in fields.items()]),
        "units": cases("unit", [(arch, name, preset(unit)) for arch, name, unit in units]),
    }


def instructions_package(archs: list[Architecture]) -> str:
    everything = [(arch, x) for arch in archs for x in arch.instructions]
    formats = sorted({(format_of(x), format_text(x)) for _, x in everything})
    sample = archs[0].instructions[0]
    assert len(formats) <= 2**4, "the RTL numbers formats in four bits"

    return PACKAGE.format(
        format_count=len(formats),
        formats="\n".join(
            f"  localparam logic [3:0] {name:7} = 4'd{i};" for i, (name, _) in enumerate(formats)
        ),
        row_width=4 + sum(width for width, _ in numbers_of(sample)) + len(flags_of(sample)),
        name_size=max(len(text) for _, text in formats),
        names="\n".join(f'      {name + ":":8} name = "{text}";' for name, text in formats),
        **opcode_cases(archs),
        **unit_tables(archs),
    )


def architectures_package(archs: list[Architecture]) -> str:
    return ARCHITECTURES.format(
        names=", ".join(arch.name for arch in archs),
        choices=" : ".join(f"arch == {arch.number} ? {arch.name}" for arch in archs),
        properties="".join(
            PROPERTY.format(
                name=name,
                comment=COMMENTS.get(name, ""),
                values=", ".join(str(arch.properties[name]) for arch in archs),
            )
            for name in archs[0].properties
        ),
    )


def page_row(variants: list[Instruction]) -> str:
    """Of one mnemonic."""

    def span(key: str) -> str:
        values = sorted({x[key] for x in variants})
        return f"{values[0]}–{values[-1]}" if values[1:] else str(values[0])

    x = variants[0]
    modifiers = {"cbsz": x["cbsz_abid"], "blgp": x["blgp"], "neg": x["neg"]}
    unit = re.sub(r"e\dm\d_e\dm\d", "A_B", x["unit"]) if variants[1:] else x["unit"]
    cells = [
        f"`{x['mnemonic']}`",
        x["opcode"],
        f"{x['m']}×{x['n']}×{x['k']}",
        x["blocks"],
        f"`{unit}`",
        span("steps"),
        span("cycles"),
        span("valu_coexec_cycles"),
        f"{span('regs_a')}, {span('regs_b')}, {x['regs_c']}",
        " ".join(name for name, present in modifiers.items() if present),
        x["class"],
    ]
    return f"| {' | '.join(map(str, cells))} |"


def section(arch: Architecture) -> str:
    mnemonics: dict[str, list[Instruction]] = {}
    for x in arch.instructions:
        mnemonics.setdefault(x["mnemonic"], []).append(x)
    return SECTION.format(arch=arch.name.upper(), rows="\n".join(map(page_row, mnemonics.values())))


def page(archs: list[Architecture]) -> str:
    return PAGE + "".join(map(section, archs))


def generated_files(program: str | Path) -> dict[Path, str]:
    archs = read_architectures(program)
    return {
        ROOT / "rtl" / "core" / "mfma_instructions.sv": instructions_package(archs),
        ROOT / "rtl" / "core" / "mfma_architectures.sv": architectures_package(archs),
        ROOT / "docs" / "instructions.md": page(archs),
    }


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for path, text in generated_files(sys.argv[1]).items():
        path.write_text(text, encoding="utf-8")
