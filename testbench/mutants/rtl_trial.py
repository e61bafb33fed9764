"""Tries a mutant of the RTL: the lockstep with the C model, on each unit that holds its module."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import shared_bench
from mutation import ROOT, Mutant

CASES = 20000
ONLY_SHARED = "mfma_widen.sv", "mfma_shared_dot.sv"  # no unit of the lockstep holds these

# Presets, then variations for what no preset has: other modes, tiny formats, odd blocks.
TINY = "a=ieee-e3m2,b=ieee-e4m1,out=ieee-e4m3"
FMA = ["cdna3.f32", f"cdna3.f32,{TINY},round=ru,flush=1,saturate=1", "cdna3.f32,a=fp8,b=e4m3"]
FMA += ["cdna3.f32,a=ieee-e3m2,b=ieee-e3m2,out=ieee-e4m15"]  # the top exponent is a power of two
ACCUMULATOR = [
    "cdna1.f16",
    f"cdna1.f16,{TINY},round=rna,flush=1,saturate=1",
    "cdna1.f16,a=ieee-e3m2,b=ieee-e3m2,out=f16",  # the products can carry out of the largest c
]
PAIRWISE = ["cdna2.bf16", f"cdna2.f16,{TINY},round=rd,flush=0,saturate=1"]
for units in (FMA, ACCUMULATOR, PAIRWISE):
    units.append(f"{units[0]},{TINY},ieee=1,round=rd")
FUSED = ["volta.f16.f16", f"volta.f16,{TINY},block=3,align_bits=4,align_round=ru,flush=1"]
FUSED += ["volta.f16.f16,exp_floor=34"]  # its top exponent is a power of two, too
LATE = [
    "cdna3.xf32",
    f"cdna3.f16,{TINY},block=4,groups=2,align_bits=4,align_round=rna,merge_round=ru,"
    "sum_bits=4,c_bits=6,norm_bits=3,c_cutoff=4,round=ro",
    "cdna3.fp8_bf8,block=4,merge_round=rne",
    f"cdna3.f16,{TINY},block=1,sum_bits=4,c_bits=4,c_cutoff=16",  # the cutoff sets a width
]
OTHER_MODES = f"cdna3.f16,{TINY},block=2,align_bits=3,align_round=ro,merge_round=rna,round=rd"
INTEGER = ["cdna1.i8,saturate=1"]
FINITE = "cdna3.f32,a=e2m1,b=e3m2,nan=ieee"
EVERY_FAMILY = [FMA[1], ACCUMULATOR[1], PAIRWISE[1], LATE[1], FUSED[1], *INTEGER]
EVERY_FAMILY += [ACCUMULATOR[2], FMA[2], PAIRWISE[0]]  # saturation hides which NaN a unit gives
EVERY_FAMILY += [FMA[4]]

SMALL = f"{TINY},block=2,random_bits=3"
FIXED = [
    f"cdna1.f16,{SMALL},family=fixed,acc_msb=6,acc_lsb=-5,acc_clamp=1,align_round=rne,promote=2",
    f"cdna1.f16,{SMALL},family=fixed,acc_msb=9,acc_lsb=-3,promote_round=sr",
    f"cdna1.f16,{SMALL},family=fixed,promote_round=rd,ieee=1,flush=1",
]
INNER = [
    f"cdna1.f16,{SMALL},acc=ieee-e3m2,round=sr,promote=4,promote_round=sr",
    f"cdna3.f16,{SMALL},acc=ieee-e5m6,promote=2,round=sr",
]
STOCHASTIC = [f"cdna1.f16,{SMALL},round=sr,block=1", INNER[1]]
FMA += STOCHASTIC[:1]
STREAMS = [INNER[0], *FIXED, INNER[1], STOCHASTIC[0]]

SCALED = [
    f"cdna3.f16,{SMALL},block=4,groups=2,group_by=run,align_bits=4,merge_bits=6,scale_block=4",
    f"volta.f16,{SMALL},align_bits=4,scale_block=2",
    f"{FIXED[0]},scale_block=2",
]
WIDENED = [f"volta.f16,{SMALL},a=bf8,b=e5m2,widen=1", f"cdna3.f16,{SMALL},b=e4m3,widen=1"]
LATE += [SCALED[0], f"cdna3.f16,{TINY},block=2,align_bits=5,merge_bits=2,merge_round=ru"]
FULL_SUM = "cdna3.f16,a=ieee-e3m4,b=ieee-e3m4,block=2,align_bits=2,merge_bits=1"  # rounds up to 8
LATE += [f"{FULL_SUM},align_round=ru,merge_round=rz", f"{FULL_SUM},merge_round=ru"]
FUSED += [SCALED[1], "volta.f16,a=e2m1,b=e2m3,block=2"]  # c has the larger bias
COARSE = f"cdna1.f16,{TINY},block=1,family=fixed,acc_msb=3,acc_lsb=0,promote=2,nan=ieee"
FIXED += [SCALED[2]]
STREAMS += [SCALED[0], WIDENED[0], COARSE]  # whose last bit lies far above that of a small c
EVERY_FAMILY += [LATE[-1], WIDENED[0]]

# The first key that is part of a file's name gives its units, the likeliest to tell first.
UNITS = {
    "fixed": FIXED,
    "scale": SCALED,
    "to_f16": WIDENED,
    "promote": STREAMS,
    "row_": STREAMS,
    "stream": STREAMS,
    "unit.sv": STREAMS,
    "draw_up": STOCHASTIC,
    "datapath": EVERY_FAMILY + STOCHASTIC,
    "_fma": FMA,
    "accumulator": ACCUMULATOR,
    "pairwise": PAIRWISE,
    "float": PAIRWISE,
    "fused": FUSED,
    "integer": INTEGER,
    "merge": LATE[1:],
    "late": LATE,
    "align_signed": LATE,
    "round_up": [OTHER_MODES, LATE[1], LATE[2]],
    "exp_compare": ["cdna3.f32,a=f16,b=f16,out=ieee-e2m25", LATE[1], FMA[2], PAIRWISE[0]],
    "dot.sv": EVERY_FAMILY,
    "pipeline": EVERY_FAMILY,
    "": [
        LATE[1],
        FMA[2],
        FUSED[1],
        PAIRWISE[0],
        ACCUMULATOR[1],
        FINITE,
        FMA[3],
        FMA[4],
        *STOCHASTIC,
    ],
}


def units_for(mutant: Mutant) -> list[str]:
    return next(units for part, units in UNITS.items() if part in mutant.path)


def cosim(program: Path, rtl: Path, unit: str) -> str:
    options = f"--count {CASES} --threads 1 --show 0".split()
    command = [str(program), "cosim", unit, "--rtl", str(rtl), *options]
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode == 2 and "cannot build" in run.stderr:
        return "stillborn"
    if run.returncode not in (0, 1):
        raise RuntimeError(f"{' '.join(command)}: status {run.returncode}\n{run.stderr}")
    return "killed" if run.returncode else "survived"


def shared(program: Path, tree: Path, names: list[str], c_delay: int) -> str:
    try:
        wrong = shared_bench.wrong_results(program, tree / "rtl", tree, names, c_delay)
    except shared_bench.Refused:
        return "stillborn"
    return "killed" if wrong else "survived"


def fates(program: Path, tree: Path, mutant: Mutant) -> Iterator[str]:
    if not mutant.path.endswith(ONLY_SHARED):
        yield from (cosim(program, tree / "rtl", unit) for unit in units_for(mutant))
    if mutant.path.endswith((*ONLY_SHARED, "dot_late.sv")):  # only a shared unit delays c
        yield from (shared(program, tree, *each) for each in shared_bench.SETS.values())


def selects_missing_bits(rtl: Path, module: str) -> bool:
    """Such a bit is undefined, but Verilator's model may read the right one by luck."""
    options = "--lint-only -Wno-fatal -F files.f --top-module".split()
    run = subprocess.run(["verilator", *options, module], cwd=rtl, capture_output=True, text=True)
    return "%Warning-SELRANGE" in run.stderr


def fate(program: Path, mutant: Mutant) -> str:
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder)
        shutil.copytree(ROOT / "rtl", tree / "rtl")
        mutant.write(tree)
        result = next((x for x in fates(program, tree, mutant) if x != "survived"), "survived")
        if result == "survived" and selects_missing_bits(tree / "rtl", Path(mutant.path).stem):
            return "killed"
        return result
