"""The exported Makefile, and the netlist that it places, driven through its UART pins."""

import re
import struct

import pytest
from rig import BLOCK, RESULT, TINY, converse, encode, run, verilate

CELLS = "/usr/share/yosys/ice40/cells_sim.v"


def single_blocks(folder):
    """The payload and the word for d of each row of cdna3.f16 that takes one block."""
    for path in sorted(folder.glob("*.vec")):
        unit = None
        for line in path.read_text().lower().splitlines():
            line = line.partition("#")[0]
            if line.startswith("unit:"):
                unit = line.split()[1]
            elif unit == "cdna3.f16" and "|" in line and ":" not in line:
                *inputs, d = line.split("|")
                a, b, c = ([int(word, 16) for word in part.split()] for part in inputs)
                zeros = [0] * (8 - len(a))
                if len(a) <= 8:
                    yield struct.pack("<16HI", *a, *zeros, *b, *zeros, *c), d.strip()


def matches(result, expected):
    bits = int.from_bytes(result, "little")
    if expected == "nan":
        return bits & 0x7FFFFFFF > 0x7F800000
    return bits & 0x7FFFFFFF == 0 if expected == "zero" else bits == int(expected, 16)


def test_makefile_takes_the_users_unit_and_refuses_wrong_widths(mfmasim, tmp_path):
    assert mfmasim("export", TINY, "--board", "hx8k", "--count", 1, "-o", tmp_path).returncode == 0
    (tmp_path / "mine.v").write_text(
        "module mfma_dot (input clk_i, rst_ni, valid_i, ready_i, output ready_o, valid_o,\n"
        "                 input [15:0] a_i, b_i, input [9:0] c_i, output [9:0] d_o);\n"
        "  assign {ready_o, valid_o, d_o} = {ready_i, valid_i, c_i};\n"
        "endmodule\n"
    )
    with pytest.raises(AssertionError, match="Resizing cell port .* from 12 bits to 16 bits"):
        run(tmp_path, "make", "UNIT=mine.v")
    assert not (tmp_path / "mfma_hx8k.bin").exists()


@pytest.mark.soak
def test_cdna3_f16_meets_12_mhz_and_its_netlist_passes_vectors(mfmasim, shared, tmp_path):
    assert mfmasim("export", "cdna3.f16", "--board", "hx8k", "-o", tmp_path).returncode == 0
    run(tmp_path, "make")
    log = (tmp_path / "nextpnr.log").read_text()
    megahertz = float(re.findall(r"Max frequency for clock .*: ([\d.]+) MHz", log)[-1])
    assert megahertz >= 12
    assert b"\x7e\xaa\x99\x7e" in (tmp_path / "mfma_hx8k.bin").read_bytes()[:64]  # the preamble

    # A block takes 5,600 clocks on the wire, so the recorded results are sampled.
    rows = list(single_blocks(shared / "vectors" / "silicon"))[::4]
    for evidence in ("published", "spec"):
        rows += single_blocks(shared / "vectors" / evidence)
    options = ["-Wno-fatal", "-Wno-lint", "-DNO_ICE40_DEFAULT_ASSIGNMENTS", "netlist.v", CELLS]
    board = verilate(tmp_path, *options, optimise="-O1")
    wire = b"".join(encode(BLOCK, number, block) for number, (block, _) in enumerate(rows))
    replies = converse([str(board), "12"], wire)
    assert len(rows) > 300
    assert [reply[:2] for reply in replies] == [(RESULT, number) for number in range(len(rows))]
    assert [row for row, reply in zip(rows, replies) if not matches(reply[2], row[1])] == []
    print(len(rows), "rows;", megahertz, "MHz;", re.search(r"ICESTORM_LC:.*", log)[0])
