"""Measures the speed and memory targets, and exits with 1 if one is missed.

Name benchmarks on the command line to run only those.
"""

import array
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BUILD = Path(__file__).resolve().parents[2] / "build"
PROGRAM = BUILD / "mfmasim"
UNIT = "cdna3.f16"


@dataclass
class Figure:
    name: str
    value: float
    at_least: float | None = None
    at_most: float | None = None

    def met(self) -> bool:
        return (self.at_least is None or self.value >= self.at_least) and (
            self.at_most is None or self.value <= self.at_most
        )

    def __str__(self) -> str:
        line = f"{self.name:<66} {self.value:9.3f}"
        for word, bound in (("at least", self.at_least), ("at most", self.at_most)):
            if bound is not None:
                line += f"  {'ok' if self.met() else 'MISSED':<6} {word} {bound:.2f}"
        return line


def rates(program: str) -> dict[str, float]:
    output = subprocess.check_output([BUILD / "testbench" / "bench" / program])
    return dict(json.loads(output))


def seconds(*arguments: str, cache: str | None = None) -> float:
    environment = {**os.environ, **({"MFMASIM_CACHE": cache} if cache else {})}
    start = time.perf_counter()
    subprocess.run([PROGRAM, *arguments], env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def lockstep() -> Iterator[Figure]:
    rate = rates("bench_dot")
    yield Figure(f"{UNIT} with no checks, million blocks/s", rate["bare"] / 1e6)
    yield Figure(f"{UNIT} in lockstep, million blocks/s", rate["lockstep"] / 1e6)
    yield Figure("lockstep / no checks", rate["lockstep"] / rate["bare"], at_least=0.42)


def threads() -> Iterator[Figure]:
    def run(count: int) -> float:
        return seconds("cosim", UNIT, "--count", "5e6", "--threads", str(count))

    seconds("cosim", UNIT, "--count", "1")
    yield Figure("two threads / one", statistics.median(run(1) / run(2) for _ in range(3)), 1.7)


def variation() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as cache:
        times = [
            seconds("cosim", f"{UNIT},align_bits={bits}", "--count", "1000", cache=cache)
            for bits in range(20, 24)
        ]
    yield Figure("first unit, with Verilator's runtime, s", times[0])
    yield Figure("a new variation, slowest of three, s", max(times[1:]), at_most=5)


def memory() -> Iterator[Figure]:
    seconds("cosim", UNIT, "--count", "1")
    with subprocess.Popen([PROGRAM, "gen", UNIT, "--count", "1e7"], stdout=subprocess.PIPE) as rows:
        replay = subprocess.Popen(
            [PROGRAM, "replay", "-"], stdin=rows.stdout, stdout=subprocess.PIPE
        )
        assert replay.stdout
        report = replay.stdout.read()
        peak_kib = os.wait4(replay.pid, 0)[2].ru_maxrss
    if not report.endswith(b"\n10000000 passed, 0 failed\n"):
        sys.exit(f"replay went wrong: {report!r}")
    yield Figure("replay of 10 million rows, peak MB", peak_kib * 1024 / 1e6, at_most=100)


def core() -> Iterator[Figure]:
    rate = rates("bench_core")
    yield Figure("CDNA3 core in RTL on an f16 stream, thousand clocks/s", rate["rtl"] / 1e3)
    yield Figure("its C cycle model, thousand clocks/s", rate["c"] / 1e3)
    yield Figure("RTL core's blocks / the bare dot unit's", 32 * rate["rtl"] / rate["bare"], 0.1)
    yield Figure("C cycle model / RTL core", rate["c"] / rate["rtl"], at_least=5)


def core_builds() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as cache:
        program = Path(cache) / "end.s"
        program.write_text("s_endpgm")
        for arch in ("cdna1", "cdna2", "cdna3", "cdna4"):
            yield Figure(
                f"building the {arch} core, s",
                seconds("run", str(program), "--arch", arch, cache=cache),
                at_most=180,
            )


def sgemm_kernel() -> dict[str, str]:
    """Left to itself, OpenBLAS takes its SSE3 kernel on a processor that is newer than it is."""
    flags = Path("/proc/cpuinfo").read_text().split()
    kernels = {"avx512f": "SkylakeX", "avx2": "Haswell"}
    return next(({"OPENBLAS_CORETYPE": kernels[flag]} for flag in kernels if flag in flags), {})


def gemm_rates(size: int, data: str, units: list[str], threads: int = 1) -> list[dict[str, Any]]:
    environment = {name: value for name, value in os.environ.items() if "OPENBLAS" not in name}
    environment |= sgemm_kernel()
    command = [str(BUILD / "testbench" / "bench" / "bench_gemm"), str(size), data, str(threads)]
    output = subprocess.check_output(command + units, env=environment)
    return [json.loads(line) for line in output.splitlines()]


def gemm_target(unit: str) -> float | None:
    targets = {"cdna3.f16": 0.2, "cdna2.f16": 0.7, "cdna1.f16": 0.25, "ampere.f16": 0.25}
    by_format = {"f32": 0.5, "i8": 0.5, "f64": None}
    return targets.get(unit, by_format.get(unit.split(".")[1], 0.1))


def gemm() -> Iterator[Figure]:
    presets = json.loads(subprocess.check_output([PROGRAM, "units", "--json"]))["units"]
    rows = gemm_rates(512, "normal", [preset["unit"] for preset in presets])
    yield Figure(
        f"sgemm ({rows[0]['kernel']}), 10^9 multiply-adds/s",
        statistics.median(row["sgemm"] for row in rows) / 1e9,
    )
    for row in rows:
        yield Figure(f"{row['unit']} / sgemm", row["rate"] / row["sgemm"], gemm_target(row["unit"]))
    wide = [
        preset["unit"]
        for preset in presets
        if preset["parameters"]["a"] in ("f16", "bf16", "xf32")
        and preset["parameters"]["out"] == "f32"
    ]
    for row in gemm_rates(512, "wide", wide):
        yield Figure(f"{row['unit']} / sgemm, over 25 binades", row["rate"] / row["sgemm"], 0.04)


def gemm_variations() -> Iterator[Figure]:
    changes = {
        "align_bits=20": 0.08,
        "align_bits=28": 0.08,
        "align_round=rne": 0.08,
        "round=ro": 0.08,
        "out=bf16": 0.08,
        "acc=bf16": 0.08,
        "acc=f16,promote=32": 0.08,
        "acc=bf16,round=sr": 0.05,
        "acc=bf16,promote=32,round=sr,promote_round=sr": 0.05,
    }
    targets = {
        f"{unit},{change}": target
        for unit in (UNIT, "hopper.f16")
        for change, target in changes.items()
    }
    targets[f"{UNIT},align_bits=20,merge_round=rne"] = 0.08
    targets["hopper.e4m3,promote=128"] = 0.08
    targets[f"{UNIT},family=fixed"] = 0.10
    for (unit, target), row in zip(targets.items(), gemm_rates(512, "normal", list(targets))):
        yield Figure(f"{unit} / sgemm", row["rate"] / row["sgemm"], target)


def instructions() -> Iterator[Figure]:
    targets = {
        "cdna3:v_mfma_f32_32x32x8_f16": 0.05,
        "cdna3:v_mfma_f32_16x16x16_f16": None,
        "cdna3:v_mfma_f32_4x4x4_16b_f16": None,
        "cdna3:v_mfma_i32_32x32x16_i8": None,
        "cdna4:v_mfma_f32_32x32x16_f16": None,
    }
    for row in gemm_rates(512, "normal", list(targets)):
        yield Figure(f"{row['unit']} / sgemm", row["rate"] / row["sgemm"], targets[row["unit"]])


def gemm_scaling() -> Iterator[Figure]:
    small, large, threaded = (
        gemm_rates(size, "normal", [UNIT], threads)[0]["rate"]
        for size, threads in ((512, 1), (2048, 1), (2048, 2))
    )
    yield Figure(f"{UNIT} at 2048^3 / at 512^3", large / small, at_least=0.9)
    yield Figure("two threads / one", threaded / large, at_least=1.8)


def emulate() -> Iterator[Figure]:
    script = Path(__file__).with_name("bench_emulate.py")
    environment = {**os.environ, "PYTHONPATH": str(BUILD / "python"), "OMP_NUM_THREADS": "1"}
    cost = json.loads(subprocess.check_output([sys.executable, script], env=environment))
    yield Figure("mfmasim_gemm on 1024^3 bf16, CPU s", cost["library"])
    yield Figure("PyTorch under emulate / that", cost["emulate"] / cost["library"], at_most=1.3)


def npy_header(rows: int, columns: int) -> bytes:
    header = f"{{'descr': '<f4', 'fortran_order': False, 'shape': ({rows}, {columns})}}"
    return b"\x93NUMPY\1\0\x76\0" + header.ljust(117).encode() + b"\n"


def gemm_memory() -> Iterator[Figure]:
    size = 2048
    row = array.array("f", (random.gauss(0, 1) for _ in range(size))).tobytes()
    with tempfile.TemporaryDirectory() as folder:
        a, d = Path(folder) / "a.npy", Path(folder) / "d.npy"
        with open(a, "wb") as file:
            file.write(npy_header(size, size))
            file.writelines(row for _ in range(size))
        run = subprocess.Popen([PROGRAM, "gemm", UNIT, a, a, "-o", d], stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit("gemm went wrong")
    yield Figure(
        "gemm at 2048^3, peak memory / A and B as f32",
        usage.ru_maxrss * 1024 / (8 * size**2),
        at_most=3,
    )


def sweep_report(*options: str) -> dict[str, Any]:
    varied = "--vary align_bits=16..28 --vary merge_round=rd,rz,rne --threads 2 --json".split()
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "MFMASIM_CACHE": cache}
        command = [str(PROGRAM), "sweep", UNIT, *varied, *options]
        return dict(json.loads(subprocess.check_output(command, env=environment)))


def sweep() -> Iterator[Figure]:
    yield Figure("a sweep of 39 points, s", sweep_report()["seconds"], at_most=20)


def sweep_synthesis() -> Iterator[Figure]:
    report = sweep_report("--synth", "asic")
    ratio = report["seconds"] / (report["tool_seconds"] / 2)
    yield Figure("the same with synthesis / the tools' time on two cores", ratio, at_most=1.3)


def silicon() -> Iterator[Figure]:
    cost = json.loads(subprocess.check_output([PROGRAM, "synth", UNIT, "--json"]))
    yield Figure(f"{UNIT} in OSU 0.18 um, mm2", cost["area"], at_most=0.48)
    yield Figure("its critical path, ns", cost["delay_ns"], at_most=6)


def cpu_seconds(arguments: list[str], folder: str) -> float:
    quiet = subprocess.DEVNULL
    run = subprocess.Popen([PROGRAM, *arguments], cwd=folder, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit(f"{' '.join(arguments)} went wrong")
    return float(usage.ru_utime + usage.ru_stime)


def safetensors(rows: int, row: bytes) -> bytes:
    tensor = {"dtype": "F32", "shape": [rows, len(row) // 4], "data_offsets": [0, rows * len(row)]}
    header = json.dumps({"a": tensor}).encode()
    return len(header).to_bytes(8, "little") + header + row * rows


def scaling() -> Iterator[Figure]:
    row = array.array("f", range(64)).tobytes()
    vector = b"6800 6800 | e800 6800 | ba800000 | be800000\n"
    samples = b"3c00,4000,3f800000,40400000\n0,0,0,0\n"
    mfma = b"v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3], a[0:3]\n"
    gemm = f"gemm {UNIT} FILE b.csv --threads 1 -o d.npy"
    check = f"check {UNIT} --capture FILE --latency 0"
    inputs: list[tuple[str, str, int, Callable[[int], bytes]]] = [
        ("replay FILE --engine c", "rows.vec", 50000, lambda n: b"unit: cdna3.f16\n" + vector * n),
        (gemm, "a.csv", 6000, lambda n: (b"1.5," * 63 + b"2\n") * n),
        (f"{gemm} --a-format f16", "a.hex", 4000, lambda n: (b"3c00 " * 64 + b"\n") * n),
        (gemm, "a.npy", 30000, lambda n: npy_header(n, 64) + row * n),
        (gemm, "a.safetensors", 30000, lambda n: safetensors(n, row)),
        ("run FILE --arch cdna3 --engine c", "core.s", 1000, lambda n: mfma * n),
        ("run FILE --arch cdna3 --waves 2", "waves.s", 500, lambda n: mfma * n),
        ("hazards FILE --arch cdna3", "kernel.s", 10000, lambda n: mfma * n),
        (check, "ila.csv", 10000, lambda n: b"a,b,c,d\n" + samples * n),
    ]
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "b.csv").write_text("1\n" * 64)
        for command, name, size, content in inputs:
            cost = []
            for count in (size, 10 * size):
                (Path(folder) / name).write_bytes(content(count))
                cost.append(cpu_seconds(command.replace("FILE", name).split(), folder))
            title = f"{command.split()[0]} {name}, CPU time of ten times the input"
            yield Figure(title, cost[1] / cost[0], at_most=15)


def main(names: list[str]) -> int:
    benchmarks: dict[str, Callable[[], Iterator[Figure]]] = {
        benchmark.__name__: benchmark
        for benchmark in (
            lockstep,
            threads,
            variation,
            memory,
            core,
            core_builds,
            gemm,
            instructions,
            gemm_variations,
            gemm_scaling,
            gemm_memory,
            emulate,
            sweep,
            sweep_synthesis,
            silicon,
            scaling,
        )
    }
    if not set(names) <= set(benchmarks):
        print(f"the benchmarks are: {' '.join(benchmarks)}", file=sys.stderr)
        return 2
    missed = 0
    for name in names or benchmarks:
        for figure in benchmarks[name]():
            print(figure, flush=True)
            missed += not figure.met()
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
