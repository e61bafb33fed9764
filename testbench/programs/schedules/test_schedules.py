"""The example kernels: LLVM takes them, their bits are right, and their timing is the manual's."""

import subprocess

import numpy as np
import pytest
from schedules import (
    COLUMNS,
    INTERLEAVE,
    LATENCIES,
    PING_PONG,
    PROGRAMS,
    ROWS,
    SCHEDULES,
    WORK,
    measure,
    run,
)

EXAMPLES = [f"gemm_{schedule.name}.s" for schedule in SCHEDULES]
EXAMPLES += ["reduce_dpp.s", "reduce_bpermute.s"]

each_schedule = pytest.mark.parametrize("schedule", SCHEDULES, ids=lambda s: s.name)


@pytest.mark.parametrize("name", EXAMPLES)
def test_llvm_assembles_the_example(name, tmp_path):
    command = ["llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx942", "-filetype=obj"]
    command += ["-o", tmp_path / "example.o", "-I", PROGRAMS, PROGRAMS / name]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_example_has_no_hazard(mfmasim, name):
    command = ["llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx942", "-I", PROGRAMS]
    expanded = subprocess.check_output([*command, PROGRAMS / name], text=True)
    done = mfmasim("hazards", "-", "--arch", "cdna3", stdin=expanded)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout


def memory_after(mfmasim, source, waves, memory, folder, *options):
    before, after = folder / "before.bin", folder / "after.bin"
    before.write_bytes(memory)
    report = run(mfmasim.path, source, waves, "--memory", before, "--dump-memory", after, *options)
    return after.read_bytes(), report


def scattered(seed, *shape):
    """Values of many sizes, so that another order of summation gives other bits."""
    rng = np.random.default_rng(seed)
    return rng.standard_normal(shape) * 2.0 ** rng.integers(-6, 7, shape)


@each_schedule
@pytest.mark.parametrize("k, latency", [(16, 500), (80, 50), (256, 1000)])
def test_the_schedule_gives_the_bits_of_gemm(mfmasim, schedule, k, latency, tmp_path):
    operands = scattered(k, ROWS + COLUMNS, k).astype("<f2")
    a, b, d = (tmp_path / f"{name}.npy" for name in "abd")
    np.save(a, operands[:ROWS])
    np.save(b, operands[ROWS:])
    mfmasim.json("gemm", "cdna3.f16", a, b, "--transpose-b", "-o", d)

    source, options = schedule.source(k), ("--memory-latency", latency)
    memory, _ = memory_after(
        mfmasim, source, schedule.waves, operands.tobytes(), tmp_path, *options
    )
    result = np.frombuffer(memory, "<u4", ROWS * COLUMNS, operands.nbytes)
    np.testing.assert_array_equal(result.reshape(ROWS, COLUMNS), np.load(d).view("<u4"))


def check_formula(mfmasim, schedule, latencies):
    """The formulas leave out only that a latency is rounded up to a multiple of 4."""
    for latency in latencies:
        measured = measure(mfmasim.path, schedule, latency)
        assert measured == pytest.approx(schedule.formula(latency), abs=1), latency


@each_schedule
def test_utilisation_follows_the_formula(mfmasim, schedule):
    check_formula(mfmasim, schedule, LATENCIES)


@pytest.mark.soak
@each_schedule
def test_utilisation_follows_the_formula_at_every_latency(mfmasim, schedule):
    check_formula(mfmasim, schedule, range(50, 1001))


@pytest.mark.parametrize("schedule", [PING_PONG, INTERLEAVE], ids=lambda s: s.name)
def test_the_cores_are_fed_up_to_the_derived_latency_and_no_further(mfmasim, schedule):
    limit = min(WORK * chain.rounds - chain.overhead for chain in schedule.chains)
    assert measure(mfmasim.path, schedule, limit) == 100
    assert measure(mfmasim.path, schedule, limit + 4) < 100


@each_schedule
def test_the_notes_derive_the_formula_that_is_tested(schedule):
    page = (PROGRAMS / "README.md").read_text()
    assert all(f"**L + {chain.overhead}**" in page for chain in schedule.chains)


def reduce(mfmasim, way, values, folder):
    source = (PROGRAMS / f"reduce_{way}.s").read_text()
    memory, report = memory_after(mfmasim, source, 1, values.tobytes(), folder)
    return np.frombuffer(memory, "<f4", 64, 256), report["cycles"]


@pytest.mark.parametrize("way, lanes", [("dpp", [63]), ("bpermute", range(64))])
@pytest.mark.parametrize("seed", range(4))
def test_the_reduction_is_a_pairwise_sum(mfmasim, way, lanes, seed, tmp_path):
    level = values = scattered(seed, 64).astype("<f4")
    while len(level) > 1:
        level = level[0::2] + level[1::2]
    sums, _ = reduce(mfmasim, way, values, tmp_path)
    assert {sums[lane].tobytes() for lane in lanes} == {level.tobytes()}


def test_the_reductions_take_the_clocks_that_the_manual_derives(mfmasim, tmp_path):
    around = 12 + (4 + 500) + 4 + (4 + 500)  # set up, load, s_waitcnt, store
    zeros = np.zeros(64, "<f4")
    assert reduce(mfmasim, "dpp", zeros, tmp_path)[1] == around + 6 * 4 + 5 * 8
    assert reduce(mfmasim, "bpermute", zeros, tmp_path)[1] == around + 6 * (4 + 68 + 4 + 4)


SHOW_TRACES = """
proc show {} {
    for {set i 0} {$i < [gtkwave::getTotalNumTraces]} {incr i} {
        set name [gtkwave::getTraceNameFromIndex $i]
        puts "trace|$name|[gtkwave::getTraceValueAtMarkerFromIndex $i]"
    }
}
catch show
gtkwave::/File/Quit
"""


def test_gtkwave_shows_one_team_multiplying_while_the_other_moves(mfmasim, tmp_path):
    wave, script = tmp_path / "t.vcd", tmp_path / "show.tcl"
    options = "--arch", "cdna3", "--waves", 8, "--memory-latency", 300, "--wave", wave
    mfmasim.json("run", "-", *options, stdin=PING_PONG.source(64))
    script.write_text(SHOW_TRACES)
    command = ["xvfb-run", "-a", "gtkwave", "-S", script, wave, wave.with_suffix(".gtkw")]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    traces = dict(line.split("|")[1:] for line in done.stdout.splitlines() if "trace|" in line)

    lines = PING_PONG.source(64).splitlines()
    for simd in range(4):
        assert traces[f"core {simd} busy"] == "1"
        (name,) = (f"wave {w}" for w in (simd, simd + 4) if traces[f"wave {w}"] == "matrix")
        assert "v_mfma" in lines[int(traces[f"{name} line"]) - 1]
