"""Runs of groups, the merge's width, block scales, widening and order=pairs, in C and RTL."""

import subprocess

import pytest
from test_faults import Fault, first_failure, plant
from test_replay import count_rows

TINY = "a=ieee-e3m2,b=e2m1,out=ieee-e4m3"
LATE = f"cdna3.f16,{TINY},block=4,groups=2,group_by=run,align_bits=4,merge_bits=6,scale_block=8"
FUSED = f"volta.f16,{TINY},block=2,align_bits=4,scale_block=2,widen=1"
FIXED = f"cdna1.f16,{TINY},family=fixed,block=2,acc_msb=6,acc_lsb=-5,acc_clamp=1,scale_block=4"
PAIRS = f"cdna3.f16,{TINY},block=2,align_bits=5,merge_bits=2,merge_round=ru,order=pairs"

# `cosim --all` builds these too.
SAMPLE = ["cdna4.e4m3_e4m3", "cdna4.e2m1_e2m1.mx", "blackwell.e2m1_e2m1.mx", "hopper_sync.e4m3.f16"]

# fmt: off
FAULTS = {
    "strided groups": Fault(LATE, "mfma_dot_late", "Runs ? g * Count + k", "Runs ? k * Groups + g",
                            "multiply", "group_exp"),
    "late scale": Fault(LATE, "mfma_dot_late", "32'(scale_q)", "32'(scale_q[7:0])",
                        "join", "exp"),
    "NaN scale": Fault(FUSED, "mfma_scale", "&scale_a_i || &scale_b_i", "&scale_a_i",
                       "multiply", "special"),
    "widening": Fault(FUSED, "mfma_to_f16", "normal ? wide_exp : 5'd0", "wide_exp",
                      "multiply", "product"),
    "limited scale": Fault(FIXED, "mfma_dot_fixed", "Lsb + Width - ProductLsb",
                           "Lsb + Width - ProductLsb - 1", "sum", "sum"),
    "lone group": Fault(PAIRS, "mfma_dot_late", " + SumWidth'(carry)", "", "join", "total"),
}
# fmt: on


@pytest.fixture
def folders(shared):
    return [shared / "cdna4" / "vectors", shared / "blackwell"]


@pytest.mark.parametrize("engine", ["c", pytest.param("lockstep", marks=pytest.mark.soak)])
def test_every_shared_row_passes(mfmasim, folders, engine):
    report = mfmasim.json("replay", *folders, "--engine", engine)
    rows = sum(count_rows(folder) for folder in folders)
    assert (report["passed"], report["failed"], report["skipped"]) == (rows, 0, [])


@pytest.mark.parametrize("unit", SAMPLE)
def test_the_shared_rows_of_a_sample_pass_in_lockstep(mfmasim, folders, unit):
    both, alone = (
        mfmasim.json("replay", *folders, "--only", unit, "--engine", engine)["passed"]
        for engine in ("lockstep", "c")
    )
    assert both == alone > 0


def test_variations_agree_and_meet_their_scales_and_groups(mfmasim):
    units = mfmasim.json("cosim", LATE, FUSED, FIXED, PAIRS, "--count", 20_000)["units"]
    assert [unit["passed"] for unit in units] == [20_000] * 4

    late, fused, fixed, _ = (unit["bins"] for unit in units)
    for bins in (late, fused, fixed):
        assert min(bins[f"{kind} scale"] for kind in ("smallest", "largest", "NaN")) > 0
    assert min(late[name] for name in ("huge cancellation", "empty group", "group cut")) > 0


@pytest.mark.parametrize(
    "name", [x if x == "lone group" else pytest.param(x, marks=pytest.mark.soak) for x in FAULTS]
)
def test_a_fault_is_reported_with_a_row_that_shows_it_again(mfmasim, name, tmp_path):
    fault = FAULTS[name]
    rtl = plant(fault, tmp_path)
    row = first_failure(mfmasim, fault, rtl)["vector"]
    replay = ["replay", "-", "--unit", fault.unit]
    assert ("*" in row) == ("scale_block" in fault.unit)
    assert mfmasim.json(*replay, "--engine", "c", stdin=row)["passed"] == 1
    (again,) = mfmasim.json(*replay, "--rtl", rtl, stdin=row, status=1)["failures"]
    assert again["stage"] == fault.stage


def test_a_waveform_shows_the_scales(mfmasim, tmp_path):
    text = f"unit: {FUSED}\n0c * 85 | 2 * 79 | 00 | 38\n"  # 2^6 * 2^-6
    assert mfmasim.json("replay", "-", "--wave", tmp_path / "w.fst", stdin=text)["passed"] == 1
    assert "scale_a_i[7:0]" in (tmp_path / "w.gtkw").read_text()
    assert "\nb10000101 " in subprocess.check_output(["fst2vcd", tmp_path / "w.fst"], text=True)


def test_what_has_no_port_for_scales_says_so(refused, tmp_path):
    unit = "cdna4.e4m3.mx"
    row = f"unit: {unit}\n38 | 38 | 0 | 3f800000\n"
    assert "scale_a_i" in refused("replay", "-", "--engine", "systemc", stdin=row)
    assert "scales" in refused("export", unit, "--board", "hx8k", "-o", tmp_path / "unit")
    assert "no scales" in refused("check", unit, "--serial", tmp_path / "port")
