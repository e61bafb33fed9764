"""`mfmasim layout`, against AMD's tables and in each of its forms."""

import csv
import lzma
import os
import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

pytestmark = pytest.mark.sanitize

ARCHS = ["cdna1", "cdna2", "cdna3"]
DENSE = "v_mfma_f32_16x16x16_f16"
BLOCKS = "v_mfma_f32_4x4x4_16b_f16"
SPARSE = "v_smfmac_i32_16x16x64_i8"
F64 = "v_mfma_f64_16x16x4_f64"
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def layout(mfmasim):
    """The lines that a command prints, which must succeed without a warning."""

    def run(*arguments):
        result = mfmasim("layout", *arguments)
        assert (result.returncode, result.stderr) == (0, ""), arguments
        return result.stdout.splitlines()

    return run


def grouped(path, columns):
    """A table's heading, and its lines by their first few columns."""
    heading, *lines = lzma.decompress(path.read_bytes()).decode().splitlines()
    groups = defaultdict(list)
    for line in lines:
        groups[tuple(line.split(",", columns)[:columns])].append(line)
    return heading, groups


def test_every_row_of_amds_instruction_table(layout, shared):
    heading, *rows = (shared / "isa/instructions.csv").read_text().splitlines()
    assert len(rows) == 93
    for arch in ARCHS:
        assert layout(arch, "--csv") == [heading] + [row for row in rows if row.startswith(arch)]


def test_every_row_of_amds_layouts(layout, shared):
    heading, groups = grouped(shared / "isa/layouts.csv.xz", 2)
    assert (len(groups), sum(map(len, groups.values()))) == (93, 147_968)
    for instruction, rows in groups.items():
        assert layout(*instruction, "--csv") == [heading] + rows, instruction


def test_every_row_of_cdna4s_instructions(layout, shared):
    rows = (shared / "cdna4/isa/instructions.csv").read_text().splitlines()
    assert len(rows) == 1 + 164 and layout("mi355x", "--csv") == rows


def test_every_row_of_cdna4s_layouts(layout, shared):
    """The three widths of an f8f6f4 form share its mnemonic."""
    _, groups = grouped(shared / "cdna4/isa/layouts.csv.xz", 2)
    assert (len(groups), sum(map(len, groups.values()))) == (68, 234_176)
    for instruction, rows in groups.items():
        ours = set(layout(*instruction, "--csv")[1:])
        for a, b in [(1, 2), (3, 4), (4, 3)] if "f8f6f4" in instruction[1] else []:
            lines = layout(*instruction, "--cbsz", a, "--blgp", b, "--csv")[1:]
            ours |= {line.replace(f"f8f6f4,{a},0,{b},", "f8f6f4,")[:-2] for line in lines}
        assert sorted(ours) == sorted(rows), instruction


def test_a_six_bit_element_goes_on_in_the_next_register(layout, refused):
    narrow = "gfx950", "v_mfma_f32_32x32x64_f8f6f4"
    row = layout(*narrow, "--cbsz", 2, "--matrix", "A")[5].split()
    assert row[5:8] == ["r0[29:24]@0", "r1[3:0]r0[31:30]@0", "r1[9:4]@0"]
    assert "no scales" in refused("layout", *narrow, "--matrix", "SA")
    assert "e2m1" in refused("layout", *narrow, "--blgp", 5)
    assert "only --cbsz and --blgp" in refused("layout", *narrow, "--abid", 1)


def test_every_row_of_amds_modifiers(layout, shared, monkeypatch):
    # A thousand runs, half of whose time would go on a leak check that the other tests make too.
    monkeypatch.setenv("ASAN_OPTIONS", os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0")
    heading, groups = grouped(shared / "isa/modifiers.csv.xz", 5)
    assert sum(map(len, groups.values())) == 277_888

    def check(key, rows):
        arch, mnemonic, cbsz, abid, blgp = key
        if blgp == "0":
            options = ["--cbsz", cbsz, "--abid", abid]
        elif "f64" in mnemonic:
            options = ["--neg", ",".join(f"{int(blgp):03b}"[::-1])]
        else:
            options = ["--blgp", blgp]
        assert layout(arch, mnemonic, *options, "--csv") == [heading] + rows, key

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(check, groups, groups.values()))


@pytest.mark.parametrize("arch", ARCHS)
def test_list_is_the_same_in_every_form(mfmasim, layout, arch):
    rows = list(csv.DictReader(layout(arch, "--csv")))
    report = mfmasim.json("layout", arch)
    assert report["arch"] == arch
    assert [line.split()[0] for line in layout(arch)[1:]] == [row["mnemonic"] for row in rows]
    for row, entry in zip(rows, report["instructions"], strict=True):
        assert list(entry) == [*row, "unit", "steps", "dot_units", "vector_blocked", "scaled"]
        assert all(str(entry[key] * 1) == value for key, value in row.items())


def test_json_list_has_types_units_and_steps(mfmasim):
    entries = {
        entry["mnemonic"]: entry for entry in mfmasim.json("layout", "mi300x")["instructions"]
    }
    dense = entries[DENSE]
    assert (dense["opcode"], dense["unit"], dense["steps"]) == (77, "cdna3.f16", 2)
    assert dense["sparse"] is False and entries[SPARSE]["sparse"] is True


def test_either_spelling_names_an_instruction(layout):
    assert layout("gfx942", "V_MFMA_F32_4x4x4F16") == layout("cdna3", BLOCKS)
    assert layout("cdna1", BLOCKS)[0] == "cdna1 v_mfma_f32_4x4x4f16"


def test_table_names_register_bits_and_lane(layout):
    lines = layout("cdna3", DENSE, "--matrix", "a")
    assert lines[3] == "A: 16 x 16 f16 in 2 registers"
    assert lines[4].split() == [str(col) for col in range(16)]
    assert lines[7].split()[:6] == [
        "2",
        "r0[15:0]@2",
        "r0[31:16]@2",
        "r1[15:0]@2",
        "r1[31:16]@2",
        "r0[15:0]@18",
    ]
    assert len(lines) == 5 + 16


def places(mfmasim, arguments):
    """(register label, lane) of each cell, by JSON; a sparse cell spans four columns."""
    matrices = mfmasim.json("layout", "cdna3", *arguments)["matrices"]
    for name, matrix in matrices.items():
        span = 4 if "K" in matrices and name in "AK" else 1
        for element in matrix["elements"][::span]:
            reg, low, bits = element["reg"], element["bit_lo"], element["bits"]
            labels = {64: f"r[{reg}:{reg + 1}]", 32: f"r{reg}"}
            yield labels.get(bits, f"r{reg}[{low + bits - 1}:{low}]"), str(element["lane"])


VIEWS = [
    ["v_mfma_f32_32x32x4_2b_f16"],
    [BLOCKS, "--cbsz", 2, "--abid", 1, "--blgp", 3],
    [SPARSE, "--abid", 1],
    [F64, "--neg", "[1,0,1]"],
]


@pytest.mark.parametrize("view", VIEWS, ids=lambda view: view[0])
def test_json_table_and_picture_agree_with_csv(mfmasim, layout, view, tmp_path):
    for name, matrix in mfmasim.json("layout", "cdna3", *view)["matrices"].items():
        rows = csv.DictReader(layout("cdna3", *view, "--matrix", name, "--csv"))
        for row, element in zip(rows, matrix["elements"], strict=True):
            assert all(row[key] == str(value) for key, value in element.items())
            assert int(row.get("negated", 0)) == matrix["negated"]

    expected = list(places(mfmasim, view))
    assert re.findall(r"(\S+)@(\d+)", "\n".join(layout("cdna3", *view))) == expected

    assert layout("cdna3", *view, "--svg", tmp_path / "view.svg") == []
    picture = ElementTree.parse(tmp_path / "view.svg").getroot()
    labels, lanes = (picture.findall(f"{SVG}text[@class='{kind}']") for kind in ("reg", "lane"))
    assert [(label.text, lane.text) for label, lane in zip(labels, lanes)] == expected
    spots = {(int(label.get("x")), int(label.get("y"))) for label in labels}
    assert len(spots) == len(expected)
    assert all(x < int(picture.get("width")) and y < int(picture.get("height")) for x, y in spots)


def test_picture_in_the_docs_is_current(layout, pytestconfig):
    picture = (pytestconfig.rootpath / "docs/layout.svg").read_text().splitlines()
    assert layout("cdna3", "v_mfma_f32_16x16x4_f32", "--matrix", "D", "--svg", "-") == picture


@pytest.mark.parametrize(
    "mnemonic, option, value", [(DENSE, "blgp", 1), (DENSE, "cbsz", 1), (BLOCKS, "neg", "1,1,1")]
)
def test_lacking_modifier_warns_and_moves_nothing(mfmasim, layout, mnemonic, option, value):
    result = mfmasim("layout", "cdna3", mnemonic, f"--{option}", value)
    assert f"warning: {mnemonic} has no {option}" in result.stderr
    assert (result.returncode, result.stdout.splitlines()) == (0, layout("cdna3", mnemonic))


@pytest.mark.parametrize(
    "line, cause",
    [
        ("", "an argument is missing"),
        ("cnda3", "did you mean 'cdna3'"),
        ("cdna3 v_mfma_f32_16x16x16_f61", f"did you mean '{DENSE}'"),
        (f"cdna2 {SPARSE}", "cdna2 has no matrix instruction"),
        (f"cdna3 {BLOCKS} --cbsz 5", "there are only 16"),
        (f"cdna3 {BLOCKS} --cbsz 1 --abid 2 --svg x.svg", "abid:2 must be below 2"),
        (f"cdna3 {BLOCKS} --blgp 8", "--blgp takes a whole number from 0 to 7"),
        (f"cdna3 {F64} --neg 1,0", "--neg takes a bit each"),
        (f"cdna3 {F64} --neg 1,0,11", "--neg takes a bit each"),
        (f"cdna3 {DENSE} --matrix K", "only sparse forms"),
        (f"cdna3 {DENSE} --matrix E", "--matrix"),
        (f"cdna3 {DENSE} --csv --json", "only one of"),
        (f"cdna3 {DENSE} --svg absent/x.svg", "absent/x.svg"),
        ("cdna3 --svg x.svg", "need a mnemonic"),
    ],
)
def test_bad_request_is_named_and_leaves_no_file(refused, line, cause, tmp_path):
    assert cause in refused("layout", *line.split(), cwd=tmp_path)
    assert not list(tmp_path.iterdir())
