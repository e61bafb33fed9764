"""Fuzzes the parsers under ASan and UBSan. A second run in the same folder continues the first."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import seeds

ROOT = Path(__file__).resolve().parents[2]

# The words in these files' strings make a fuzzer's dictionary.
ASSEMBLER = "cmodel/isa/assemble.c cmodel/isa/tokens.c cmodel/tables/instructions.c"
UNITS = " ".join(f"cmodel/tables/{name}.c" for name in ("key", "preset", "names", "format"))
VOCABULARY = {
    "units": UNITS,
    "vectors": f"{UNITS} sim/files/vectors.c",
    "npy": "sim/files/tensor/npy.c",
    "safetensors": "sim/files/tensor/safetensors.c",
    "program": f"{ASSEMBLER} sim/files/assembly/*.c",
    "waves": f"{ASSEMBLER} sim/programs/cu/*.c",
    "hazards": f"{ASSEMBLER} sim/files/assembly/*.c sim/programs/hazards/*.c",
    "ila": "sim/files/capture/*.c",
    "liberty": "sim/explore/synth/liberty.c",
}
EDGES = [str(2**bits + step) for bits in (8, 16, 31, 32, 63, 64) for step in (-1, 0)]


def build(folder: Path) -> None:
    flags = "-DCMAKE_C_FLAGS=-O1 -fsanitize=fuzzer-no-link"
    configure = ["--preset=sanitize", "-DCMAKE_C_COMPILER=clang", "-DMFMASIM_FUZZ=ON", flags]
    configure.append("-DCMAKE_COMPILE_WARNING_AS_ERROR=OFF")
    make = ["--target", "fuzzers", "--parallel", str(os.cpu_count())]
    for arguments in ["-B", str(folder), *configure], ["--build", str(folder), *make]:
        subprocess.run(["cmake", *arguments], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)


def dictionary(parser: str) -> str:
    paths = [path for files in VOCABULARY.get(parser, "").split() for path in ROOT.glob(files)]
    words = {word for path in paths for word in re.findall(r'"([\w.:-]{2,48})"', path.read_text())}
    return "".join(f'"{word}"\n' for word in sorted(words) + EDGES)


def fuzz(folder: Path, parser: str, seconds: int) -> bool:
    """Prints a line of figures; false if there is a finding, which the log then describes."""
    corpus, log = folder / "corpus" / parser, folder / f"{parser}.log"
    seeds.write(corpus, seeds.SEEDS[parser])
    (folder / f"{parser}.dict").write_text(dictionary(parser))
    command = [
        str(folder / "build" / "testbench" / "fuzz" / f"fuzz_{parser}"),
        *f"-max_total_time={seconds} -max_len=4096 -timeout=20 -malloc_limit_mb=256".split(),
        f"-dict={folder / parser}.dict",
        f"-artifact_prefix={folder / parser}-",
        "-close_fd_mask=2",  # the parsers' warnings; libFuzzer and the sanitizers still report
        "-print_final_stats=1",
        str(corpus),
    ]
    environment = {"ASAN_OPTIONS": "quarantine_size_mb=16", **os.environ}
    start = time.monotonic()
    with log.open("w") as output, tempfile.TemporaryDirectory() as scratch:
        process = subprocess.Popen(command, stderr=output, cwd=scratch, env=environment)
        _, process.returncode, usage = os.wait4(process.pid, 0)
    runs = re.findall(r"number_of_executed_units: (\d+)", log.read_text(errors="replace"))
    wall, cpu = time.monotonic() - start, usage.ru_utime + usage.ru_stime
    figures = f"{wall:5.0f} s{cpu:5.0f} s of CPU{''.join(runs):>10} inputs"
    verdict = f"see {log}" if process.returncode else "no finding"
    print(f"{parser:12}{figures}  {verdict}", flush=True)
    return process.returncode == 0


def main() -> int:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("folder", type=Path, help="for the build, corpora, logs and findings")
    options.add_argument("parsers", nargs="*", default=list(seeds.SEEDS))
    options.add_argument("--seconds", type=int, default=300, help="for each parser")
    options.add_argument("--jobs", type=int, default=os.cpu_count(), help="parsers at a time")
    given = options.parse_intermixed_args()
    if not set(given.parsers) <= set(seeds.SEEDS):
        options.error(f"the parsers are {', '.join(seeds.SEEDS)}")
    folder = given.folder.resolve()
    build(folder / "build")
    with ThreadPoolExecutor(given.jobs) as pool:
        clean = list(pool.map(lambda name: fuzz(folder, name, given.seconds), given.parsers))
    return int(not all(clean))


if __name__ == "__main__":
    sys.exit(main())
