"""The RTL cores through `run`: AMD's timing, the peak rates that follow from them."""

import csv
import random
import re
import shutil


import pytest
from checkout import ROOT, TESTBENCH

ARCHES = ["cdna1", "cdna2", "cdna3", "cdna4"]
NARROW = ["e4m3", "e5m2", "e2m3", "e3m2", "e2m1"]  # by their codes in CBSZ and BLGP

# Compute units, MHz and dense peaks in 10^12 operations a second, as AMD specifies them.
DEVICES = {
    "cdna1": [(120, 1502, {"f32": 46.1, "f16": 184.6, "bf16": 92.3, "i8": 184.6})],
    "cdna2": [
        (104, 1700, {"f64": 45.3, "f32": 45.3, "f16": 181.0, "bf16": 181.0, "i8": 181.0}),
        (220, 1700, {"f64": 95.7, "f32": 95.7, "f16": 383.0, "bf16": 383.0, "i8": 383.0}),
    ],
    "cdna3": [
        (228, 2100, {"f64": 122.6, "f32": 122.6, "xf32": 490.3, "f16": 980.6, "bf16": 980.6}),
        (228, 2100, {"i8": 1961.2, "fp8": 1961.2}),
        (304, 2100, {"f64": 163.4, "f32": 163.4, "xf32": 653.7, "f16": 1307.4, "bf16": 1307.4}),
        (304, 2100, {"i8": 2614.9, "fp8": 2614.9}),
    ],
    "cdna4": [
        (256, 2400, {"f64": 78.6, "f32": 157.3, "f16": 2516.6, "bf16": 2516.6, "i8": 5033.2}),
        (256, 2400, {"e4m3": 5033.2, "e5m2": 5033.2} | dict.fromkeys(NARROW[2:], 10066.3)),
        (256, 2200, {"f16": 2306.9}),
    ],
}


def registers(file, first, count):
    return f"{file}[{first}:{first + int(count) - 1}]"


def statement(row, first):
    d = registers("a", first, row["regs_c"])
    a, b = registers("v", 0, row["regs_a"]), registers("v", 8, row["regs_b"])
    text = f"{row['mnemonic']} {d}, {a}, {b}, {'v16' if row['sparse'] == '1' else d}"
    if "scale" in row["mnemonic"]:
        text += ", v17, v18"
    if "f8f6f4" in row["mnemonic"]:
        text += f" cbsz:{NARROW.index(row['a_type'])} blgp:{NARROW.index(row['b_type'])}"
    return text


@pytest.fixture(scope="module", params=ARCHES)
def measured(request, mfmasim, shared):
    """AMD's rows, with the clocks that the RTL alone takes to the next instruction of each kind."""
    folder = shared / "cdna4" if request.param == "cdna4" else shared
    with open(folder / "isa" / "instructions.csv") as file:
        rows = [row for row in csv.DictReader(file) if row["arch"] == request.param]
    lines = []
    for row in rows:
        lines += [statement(row, 0), statement(row, 32), "v_mov_b32 v20, 0", "s_nop 15", "s_nop 15"]
    report = mfmasim.json(
        "run", "-", "--arch", request.param, "--engine", "rtl", stdin="\n".join(lines)
    )
    assert report["hazards"] == []
    clocks = [instruction["clock"] for instruction in report["instructions"]]
    for row, first, second, move in zip(rows, clocks[::5], clocks[1::5], clocks[2::5], strict=True):
        row["interval"], row["vector_wait"] = second - first, move - second
    return request.param, rows


def test_each_instruction_issues_at_amds_interval(measured):
    _, rows = measured
    assert rows and [row for row in rows if row["interval"] != int(row["cycles"])] == []


def test_vector_instructions_get_the_clocks_that_amd_leaves_them(measured):
    arch, rows = measured
    for row in rows:
        # On CDNA4, f32 and f64 keep vector instructions out for two passes more than their own.
        beyond = 8 if arch == "cdna4" and row["class"] != "xdl" else 0
        assert row["interval"] + beyond - row["vector_wait"] == int(row["valu_coexec_cycles"]), row


def test_the_peak_rates_follow_from_the_measured_intervals(measured):
    arch, rows = measured

    def operations_a_clock(kind, sparse):
        """Of a compute unit's four SIMDs, counting a multiply-add as two."""
        return max(
            8 * int(row["m"]) * int(row["n"]) * int(row["k"]) * int(row["blocks"]) / row["interval"]
            for row in rows
            if row["a_type"] == kind and row["sparse"] == sparse
        )

    for units, megahertz, peaks in DEVICES[arch]:
        for kind, peak in peaks.items():
            assert round(units * megahertz * operations_a_clock(kind, "0") / 1e6, 1) == peak
    sparse = {"cdna3": ["f16", "bf16", "i8", "fp8"], "cdna4": ["f16", "bf16", "i8", "e4m3", "e5m2"]}
    for kind in sparse.get(arch, []):
        assert operations_a_clock(kind, "1") == 2 * operations_a_clock(kind, "0")


def test_lockstep_is_the_default_and_gives_the_example_its_result(mfmasim, tmp_path):
    program = TESTBENCH / "programs" / "tile.s"
    result = mfmasim("run", program, "--arch", "mi300x", "--dump", tmp_path / "out")
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "93 cycles")
    assert "v4:" + " 42800000" * 64 in (tmp_path / "out").read_text().splitlines()


@pytest.mark.soak
def test_the_core_routes_a_and_b_of_different_widths(mfmasim, tmp_path):
    """Only f8f6f4 mixes widths, in its own way. So a copy gives the fp8 bank a B of e2m1."""
    rtl = shutil.copytree(ROOT / "rtl", tmp_path / "rtl")
    table = rtl / "core" / "mfma_instructions.sv"
    text, rows = re.subn(
        r"(32'd3, ...(?:Fp|Bf)8}.*?'h\w+), 'h\w+", r"\1, 'h4000201", table.read_text()
    )
    assert rows == 4
    table.write_text(text)

    # Lane x + 16 g holds k = 8 g to 8 g + 7 of row x of A, and of column x of B.
    draw = random.Random(1)
    a = [[draw.randrange(0x30, 0x50) for _ in range(32)] for _ in range(16)]
    b = [[draw.randrange(16) for _ in range(32)] for _ in range(16)]

    def register(matrix, bits, first):
        runs = (row[k:][: 32 // bits] for k in range(first, 32, 8) for row in matrix)
        return " ".join(f"{sum(x << n * bits for n, x in enumerate(run)):x}" for run in runs)

    words = [register(a, 8, 0), register(a, 8, 4), register(b, 4, 0), "ffffffff " * 64]
    (tmp_path / "in").write_text("".join(f"v{n}: {text}\n" for n, text in enumerate(words)))
    options = ["--arch", "cdna3", "--engine", "rtl", "--rtl", rtl, "--load", tmp_path / "in"]
    program = "v_mfma_f32_16x16x32_fp8_fp8 a[0:3], v[0:1], v[2:3], 0"
    dump = mfmasim("run", "-", *options, "--dump", "-", stdin=program).stdout
    d = [re.search(rf"(?m)^a{n}: (.*)", dump)[1].split() for n in range(4)]

    def side(values):
        return " ".join(f"{x:x}" for x in values)

    rows = "".join(
        f"{side(a[i])} | {side(b[j])} | 0 | {d[i % 4][i // 4 * 16 + j]}\n"
        for i in range(16)
        for j in range(16)
    )
    replay = ["replay", "-", "--engine", "c", "--unit", "cdna3.fp8_fp8,b=e2m1"]
    assert mfmasim.json(*replay, stdin=rows)["passed"] == 256


def test_a_routing_fault_is_reported_with_its_clock_register_and_lane(mfmasim, tmp_path):
    rtl = shutil.copytree(ROOT / "rtl", tmp_path / "rtl")
    layout = rtl / "core" / "mfma_layout.sv"
    layout.write_text(layout.read_text().replace("lane[5:4] + 2'd1", "lane[5:4] - 2'd1"))
    lanes = {"v0": [1] * 64, "v1": range(64)}
    (tmp_path / "in").write_text(
        "".join(f"{name}: {' '.join(f'{x:x}' for x in words)}\n" for name, words in lanes.items())
    )
    program = "v_mfma_i32_4x4x4i8 a[0:3], v0, v1, a[0:3] blgp:3"
    result = mfmasim(
        "run", "-", "--arch", "cdna1", "--load", tmp_path / "in", "--rtl", rtl, stdin=program
    )
    assert result.returncode == 1
    assert "mismatch at clock 13 in the result for a0, lane 0: " in result.stdout
    assert "C has 00000010 = 16, RTL has 00000030 = 48" in result.stdout


@pytest.mark.parametrize("engine", ["c", "rtl"])
def test_sparse_fp8_products_are_taken_in_rising_order_as_on_an_mi300x(mfmasim, shared, engine):
    line = f"run sparse.s --arch cdna3 --engine {engine} --load sparse.regs --dump -"
    result = mfmasim(*line.split(), cwd=shared / "inputs" / "assembly")
    assert result.returncode == 0 and "\na0: 4911943b " in result.stdout
