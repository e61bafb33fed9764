"""Lists what scripts can rely on in a program: options, JSON keys, and the presets' latencies.

Usage: surface.py PATH/TO/mfmasim
"""

import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

FIRST = Path(__file__).resolve().with_name("first")
TYPED = "--a 2048,2048 --b 2048,-2048 --c -0x1p-10"
PRODUCT = "{first}/f32.csv {first}/f32.npy --transpose-b"
FILL = "{program} gen cdna2.f16 --fill -"

# Runs whose JSON is listed. None needs Verilator or Yosys.
REPORTS = [
    "units cdna3.f16",
    "units hopper.f16",
    f"dot cdna3.f16 {TYPED}",
    f"explain cdna3.f16 {TYPED} --vs cdna2.f16",
    "replay {first}/cases.vec --engine c --unit cdna3.fp8_fp8",
    "layout cdna3",
    "layout cdna3 v_mfma_f32_4x4x4_16b_f16",
    "run {first}/program.s --arch cdna3 --engine c",
    "run {first}/program.s --arch cdna3 --waves 2",
    "hazards {first}/hazard.s --arch gfx942",
    f"gemm cdna3.f16 {PRODUCT} --engine cycle --cast bf16 -o d.npy",
    f"diff cdna3.f16 cdna3.f16,align_bits=2 {PRODUCT}",
    "study multiword cdna3.f16 --max-n 16 --csv errors.csv",
    "sweep cdna3.f16 --vary align_bits=20,24",
    f"check cdna2.f16,flush=0 --count 100 --command '{FILL}'",
    f"probe --a f16 --b f16 --out f32 --count 100 --command '{FILL}'",
]


def key_paths(value: Any, path: str = "") -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from key_paths(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from key_paths(item, f"{path}.{key}")


def surface(program: Path) -> dict[str, list[str]]:
    def output(*arguments: str) -> str:
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run([program, *arguments], cwd=folder, capture_output=True, text=True)
        assert done.returncode in (0, 1), done.stderr
        return done.stdout

    units = json.loads(output("units", "--json"))["units"]
    listed = {"latencies": [f"{unit['unit']} {unit['latency']}" for unit in units]}
    for command in re.findall(r"^  (\w+)  ", output("--help"), re.MULTILINE):
        options = re.findall(
            r"^ +(?:(-\w), )?(--[\w-]+=?)", output(command, "--help"), re.MULTILINE
        )
        listed[command] = [name for names in options for name in names if name]
    for line in REPORTS:
        words = [word.format(first=FIRST, program=program) for word in shlex.split(line)]
        listed[line] = sorted(set(key_paths(json.loads(output(*words, "--json")))))
    return listed


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    rows = surface(Path(sys.argv[1]).resolve()).items()
    print("{", ",\n".join(f"{json.dumps(k)}: {json.dumps(v)}" for k, v in rows), "}", sep="\n")
