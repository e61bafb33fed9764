"""Units that need mfma_unit, in lockstep: inner accumulators and stochastic rounding."""

import random
import shutil

import numpy as np
import pytest
from checkout import RTL

CLAMPING = (
    "cdna3.f16,family=fixed,block=4,align_round=rne,flush=1,"
    "acc_msb=10,acc_lsb=-13,acc_clamp=1,promote=8"
)
DRAWING = "hopper.f16,block=4,acc=f16,round=sr,promote=8,promote_round=sr,out=bf16"


def soak(*values):
    return pytest.param(*values, marks=pytest.mark.soak)


def sections(shared):
    """The shared vectors: each unit's name, then its rows."""
    text = (shared / "accumulators" / "vectors.vec").read_text()
    return ["unit:" + part for part in ("\n" + text).split("\nunit:")[1:]]


@pytest.mark.parametrize("engine, step", [("lockstep", 6), ("rtl", 6), soak("lockstep", 1)])
def test_shared_rows_pass(mfmasim, shared, engine, step):
    text = "\n".join(sections(shared)[::step]) + "\n"
    rows = sum(line.partition("#")[0].count("|") == 3 for line in text.splitlines())
    report = mfmasim.json("replay", "-", "--engine", engine, stdin=text)
    assert (report["passed"], report["failed"]) == (rows, 0) != (0, 0)


def variation(number):
    """A legal unit that has an inner accumulator or rounds stochastically."""
    draw = random.Random(number)
    modes = ["rne", "rna", "rz", "rd", "ru", "ro"]

    def ieee(widest):
        return f"ieee-e{draw.randint(2, 8)}m{draw.randint(1, draw.choice([4, widest]))}"

    def factor():
        return draw.choice([ieee(23), "f16", "bf16", "e4m3", "fp8", "e2m1", "xf32"])

    family = ["fixed", "late", "exact", "fixed", "fused", "exact", "pairwise"][number % 7]
    block = draw.choice([1, 1, 2, 4, 8] + ([] if family == "pairwise" else [3, 6]))
    keys = dict(family=family, a=factor(), b=factor(), out=ieee(40), block=block)
    keys.update({flag: draw.randint(0, 1) for flag in ("flush", "ieee")})
    keys.update(nan=draw.choice(["amd", "nvidia", "ieee"]), seed=draw.getrandbits(32))
    keys.update(random_bits=draw.choice([1, 32, draw.randint(2, 31)]))
    keys.update(promote_round=draw.choice(modes + 3 * ["sr"]))
    if draw.random() < 0.6:
        keys.update(promote=block * draw.randint(1, 5))
    if family in ("fixed", "late", "fused"):
        keys.update(align_round=draw.choice(modes))
    if family == "late":
        keys.update({f"{x}_bits": draw.randint(1, 56) for x in ("align", "sum", "c", "norm")})
        keys.update(merge_round=draw.choice(modes), groups=draw.choice([1, block]))
    if family == "fixed" and draw.random() < 0.8:
        lsb = draw.randint(-40, 8)
        keys.update(acc_lsb=lsb, acc_msb=lsb + draw.randint(1, 70), acc_clamp=draw.randint(0, 1))
    if family != "fixed":
        keys.update(saturate=draw.randint(0, 1), round=draw.choice(modes))
        if family != "pairwise" and draw.random() < 0.6:
            keys.update(round="sr")
        if keys["round"] != "sr" or draw.random() < 0.5:
            keys.update(acc=ieee(40))
    return "cdna3.f16," + ",".join(f"{key}={value}" for key, value in keys.items())


@pytest.mark.parametrize("count", [3, soak(200)])
def test_variations_agree_under_gaps_stalls_and_resets(mfmasim, count):
    report = mfmasim.json("cosim", *map(variation, range(count)), "--count", 6000)
    assert (report["passed"], report["failed"]) == (count * 6000, 0)
    for unit in report["units"]:
        assert all(unit["bins"][name] for name in ("gap", "stall", "reset in flight", "chained"))


def test_cases_fill_the_bins_of_a_clamping_register(mfmasim):
    (unit,) = mfmasim.json("cosim", CLAMPING, "--count", 20_000)["units"]
    assert unit["bins"]["saturated"] > 1000 and unit["empty_bins"] == []


def test_row_longer_than_the_time_between_resets_ends(mfmasim):
    ones = "3c00 " * 2**17
    text = f"unit: cdna3.f16,family=fixed\n{ones}| {ones}| 3f800000 | 48000040\n"  # 2^17 + 1
    assert mfmasim.json("replay", "-", stdin=text)["passed"] == 1


# fmt: off
FAULTS = {
    "loop": (CLAMPING, "mfma_dot_fixed", "en_i && add_i", "en_i && (add_i || !clear_i)",
             "accumulate"),
    "promotion": (CLAMPING, "mfma_promote", " + (Width + 1)'(subtract)", "", "promote_norm"),
    "c_hazard": (CLAMPING, "mfma_row_control", "Stages - BlockStages - 1", "Stages - BlockStages",
                 "handshake"),
    "reset": (CLAMPING, "mfma_row_control", "open_q[r] <= 1'b0;", "open_q[r] <= open_q[r];",
              "promote_add"),
    "bypass": (DRAWING, "mfma_row_store", "result_row_i == row_i ?", "result_row_i > row_i ?",
               "multiply"),
    "random": (DRAWING, "mfma_stream", "random_i[RandomWidth +: ", "random_i[0 +: ",
               "promote_round"),
}
# fmt: on


@pytest.mark.parametrize("name", ["loop", "promotion", *map(soak, list(FAULTS)[2:])])
def test_planted_fault_is_reported_at_its_stage(mfmasim, name, tmp_path):
    unit, module, correct, faulty, stage = FAULTS[name]
    rtl = shutil.copytree(RTL, tmp_path / "rtl")
    path = rtl / "dot" / f"{module}.sv"
    assert path.read_text().count(correct) == 1, f"{path.name} has changed; plant another fault"
    path.write_text(path.read_text().replace(correct, faulty))

    (failure,) = mfmasim.json("cosim", unit, "--count", 4000, "--rtl", rtl, status=1)["failures"]
    assert failure["stage"] == stage
    assert "{last_i}" in open(failure["wave"].removesuffix("fst") + "gtkw").read()
    if stage != "handshake":
        replay = ["replay", "-", "--unit", unit, "--engine", "c"]
        assert mfmasim.json(*replay, stdin=failure["vector"])["passed"] == 1


def test_engines_without_the_ports_say_so(refused, tmp_path):
    np.save(tmp_path / "x.npy", np.ones((2, 2)))
    gemm = ["gemm", CLAMPING, "x.npy", "x.npy", "-o", "d.npy", "--engine", "rtl"]
    assert "AMD presets only" in refused(*gemm, cwd=tmp_path)

    (tmp_path / "row.vec").write_text(f"unit: {DRAWING}\n0 | 0 | 0 | 0\n")
    assert "last_i and random_i" in refused("replay", tmp_path / "row.vec", "--engine", "systemc")
