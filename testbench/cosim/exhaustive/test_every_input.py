"""C against RTL in lockstep, on every input of tiny units and on every pair of 8-bit inputs."""

import json
import shutil
import subprocess

import pytest
from checkout import RTL


# Each has 22 bits of input. The late and fused ones keep so few bits that every step can round.
PAIR = "a=ieee-e2m1,b=ieee-e2m1,block=2"
LATE = f"cdna3.f16,{PAIR},out=ieee-e3m2,align_bits=2,sum_bits=4,c_bits=3,norm_bits=3"
TINY = [
    "cdna3.f32,a=ieee-e3m3,b=ieee-e3m3,out=ieee-e4m3",
    f"cdna1.f16,{PAIR},out=ieee-e3m2",
    f"cdna2.f16,{PAIR},out=ieee-e3m2",
    LATE,
    f"{LATE},groups=2,c_cutoff=3",
    f"volta.f16,{PAIR},out=ieee-e3m2,align_bits=2,exp_floor=-1",
]
TINY_CASES = 2**22

EIGHT_BITS = {"i8", "fp8", "bf8", "e4m3", "e5m2"}

# For floats: both zeros, the smallest subnormal, 1, a negative odd significand, a number far above
# most products, the largest and an infinity. For integers: either side of both wraps.
C_VALUES = {
    "f32": "0 80000000 1 3f800000 bfffffff 4b800001 7f7fffff ff800000".split(),
    "f16": "0 8000 1 3c00 bfff 6801 7bff fc00".split(),
    "i32": "0 1 ffffffff 7fffffff 7fffe000 80000000 80002000 55555555".split(),
}


@pytest.fixture
def replay(mfmasim):
    """Pipes every_input into the lockstep, and returns the numbers passed and failed."""

    def run(unit, step=1, c_values=(), options=()):
        generate = [mfmasim.path.parent / "every_input", unit, str(step), *c_values]
        check = [mfmasim.path, "replay", "-", "--unit", unit, "--json", *options]
        print(*generate, "|", *check)
        with subprocess.Popen(generate, stdout=subprocess.PIPE) as rows:
            done = subprocess.run(check, stdin=rows.stdout, stdout=subprocess.PIPE, text=True)
        print(done.stdout)
        report = json.loads(done.stdout)
        assert (rows.returncode, done.returncode) == (0, int(report["failed"] > 0))
        return report["passed"], report["failed"]

    return run


def test_a_sample_of_a_tiny_unit_agrees(replay):
    step = 101
    assert replay(LATE, step) == (len(range(0, TINY_CASES, step)), 0)


def test_no_input_of_a_tiny_unit_is_written_twice(mfmasim):
    unit = "cdna3.f32,a=ieee-e2m1,b=ieee-e2m2,out=ieee-e3m1"
    rows = subprocess.check_output([mfmasim.path.parent / "every_input", unit, "1"], text=True)
    inputs = [tuple(int(x, 16) for x in row.split("|")[:3]) for row in rows.splitlines()]
    assert sorted(inputs) == [(a, b, c) for a in range(16) for b in range(32) for c in range(32)]


@pytest.mark.soak
@pytest.mark.parametrize("unit", TINY)
def test_every_input_of_a_tiny_unit_agrees(replay, unit):
    assert replay(unit) == (TINY_CASES, 0)


@pytest.mark.soak
def test_every_pair_agrees_on_every_8_bit_preset(mfmasim, replay):
    listed = (x for x in mfmasim.json("units")["units"] if x["listed"])
    units = [x for x in listed if x["parameters"]["a"] in EIGHT_BITS]
    assert len(units) == 19
    for unit in units:
        c_values = C_VALUES[unit["parameters"]["out"]]
        assert replay(unit["unit"], 1, c_values) == (2**16 * len(c_values), 0)


@pytest.mark.soak
def test_a_fault_on_one_input_is_found(replay, tmp_path):
    shutil.copytree(RTL, tmp_path / "rtl")
    top = tmp_path / "rtl/dot/mfma_dot.sv"
    rare = ".c_i({a_i, b_i, c_i} == 22'h088891 ? c_i ^ 6'h20 : c_i), .*)"
    top.write_text(top.read_text().replace(".*)", rare))
    assert replay(LATE, options=["--rtl", tmp_path / "rtl"]) == (TINY_CASES - 1, 1)
