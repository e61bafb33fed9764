"""The example, built as a user would build it, against an installation that has been moved."""

import ctypes
import re
import struct
import subprocess
from pathlib import Path

import pytest

ARCHS = ["cdna1", "cdna2", "cdna3"]
SIZE, TILES, PERIOD = 64, 4, 2  # ns
# A tile moves 32 + 16 registers, and 20 fragments of 16 lines through a memory of 3 clocks.
CLOCKS_AROUND_A_KERNEL = 48 + 20 * 16 * 3


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(mfmasim, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", mfmasim.path.parent, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def platform(prefix, tmp_path_factory):
    """Runs the example, which leaves its files in `folder`, and returns what it reports."""
    build = tmp_path_factory.mktemp("platform")
    run("cmake", "-S", Path(__file__).with_name("example"), "-B", build, f"-Dmfmasim_ROOT={prefix}")
    run("cmake", "--build", build)

    def report(arch, backend, folder):
        output = run(build / "platform", arch, backend, folder, cwd=folder)
        return dict(re.findall(r"^([a-z][\w ]*): +(.*)$", output, re.MULTILINE))

    return report


def product_by_mfmasim_dot(library, arch, a, b):
    unit, d = ctypes.c_void_p(), ctypes.c_uint64()
    name, vector = f"{arch}.f16".encode(), ctypes.c_uint64 * SIZE
    assert library.mfmasim_unit_create(name, ctypes.byref(unit), None, ctypes.c_size_t(0)) == 0
    columns = [vector(*b[column::SIZE]) for column in range(SIZE)]
    for start in range(0, SIZE * SIZE, SIZE):
        row = vector(*a[start:][:SIZE])
        for column in columns:
            arguments = (row, column, ctypes.c_size_t(SIZE), ctypes.c_uint64(0), ctypes.byref(d))
            assert library.mfmasim_dot(unit, *arguments) == 0
            yield d.value
    library.mfmasim_unit_destroy(unit)


@pytest.mark.parametrize("arch", ARCHS)
def test_every_element_is_a_plain_dot_product(platform, library, arch, tmp_path):
    platform(arch, "c", tmp_path)
    fields = f"{2 * SIZE * SIZE}H{SIZE * SIZE}I"
    words = iter(struct.unpack(fields, (tmp_path / "memory.bin").read_bytes()))
    a, b, d = ([next(words) for _ in range(SIZE * SIZE)] for _ in "abd")
    assert len(set(d)) > 4000
    assert d == list(product_by_mfmasim_dot(library, arch, a, b))


@pytest.mark.parametrize("arch", ARCHS)
def test_both_back_ends_give_the_same_bits_and_times(platform, arch, tmp_path):
    on_c, on_rtl = (
        (platform(arch, backend, tmp_path), (tmp_path / "memory.bin").read_bytes())
        for backend in ("c", "rtl")
    )
    assert on_c == on_rtl


@pytest.mark.parametrize("arch", ARCHS)
def test_time_is_the_clocks_that_the_rtl_takes(platform, mfmasim, arch, tmp_path):
    report = platform(arch, "c", tmp_path)
    result = mfmasim("run", tmp_path / "kernel.s", "--arch", arch, "--engine", "rtl")
    assert result.returncode == 0 and "warning" not in result.stderr, result.stderr

    cycles = int(re.search(r"(\d+) cycles\n$", result.stdout)[1])
    clocks = TILES * (cycles + CLOCKS_AROUND_A_KERNEL)
    assert report["in kernels"] == f"{TILES * cycles * PERIOD} ns"
    assert (report["time"], report["clocks"]) == (f"{clocks * PERIOD} ns", str(clocks))


@pytest.mark.parametrize("backend", ["c", "rtl"])
def test_installed_program_finds_its_engine(prefix, backend, tmp_path):
    options = ("--engine", "systemc", "--backend", backend, "--only", "cdna3.f16")
    output = run(prefix / "bin" / "mfmasim", "replay", *options, cwd=tmp_path)
    assert re.search(r"\n[1-9]\d+ passed, 0 failed\n$", output)
