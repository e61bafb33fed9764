"""The tests again, with another compiler, another Verilator, and the plainest library."""

import os

import pytest
from checkout import ROOT
from install_steps import build, libraries_needed, run

pytestmark = pytest.mark.soak

# Tests that the other toolchain has no part in.
ONLY_RTL = "^rtl/"
NO_VERILATOR = "^(rtl/proofs|bindings/hip|teach/playground)/"


def ctest(folder, *options):
    always = ["--output-on-failure", "--no-tests=error", "--parallel", str(os.cpu_count())]
    return run("ctest", "--test-dir", folder, *always, *options)


def test_clang_build_passes_the_tests(mfmasim, tmp_path):
    compilers = ["-DCMAKE_C_COMPILER=clang", "-DCMAKE_CXX_COMPILER=clang++"]
    cache = f"-DMFMASIM_TEST_CACHE={mfmasim.path.parent / 'cache'}"
    build(ROOT, tmp_path, "--preset=test", *compilers, cache)
    assert "clang version" in run("readelf", "-p", ".comment", tmp_path / "mfmasim")
    assert "100% tests passed" in ctest(tmp_path, "--exclude-regex", ONLY_RTL)


def test_another_verilator_passes_the_tests(mfmasim, conda, monkeypatch):
    monkeypatch.setenv("PATH", conda("verilator"))
    options = ["--label-exclude", "sanitize", "--exclude-regex", NO_VERILATOR]
    assert "100% tests passed" in ctest(mfmasim.path.parent, *options)


def test_library_works_without_openmp_and_vector_kernels(tmp_path):
    options = ["--preset=test", "-DMFMASIM_OPENMP=OFF", "-DMFMASIM_SIMD=OFF"]
    build(ROOT, tmp_path, *options, target="mfmasim")
    library = tmp_path / "cmodel" / "libmfmasim.so"
    assert libraries_needed(library) <= {"libc", "libm"}
    assert "%ymm" not in run("objdump", "--disassemble", library)

    run("cmake", "--build", tmp_path, "--target", "test_kernels")
    assert "100% tests passed" in ctest(tmp_path, "--tests-regex", "^cmodel/gemm$")


def test_another_yosys_builds_for_the_ice40(mfmasim, conda, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", conda("yosys"))
    unit = "cdna1.i8,block=1"
    report = mfmasim.json("synth", unit, "--target", "ice40")
    assert 100 < report["luts"] < 500 and report["fmax_mhz"] > 12
    assert mfmasim("export", unit, "--board", "hx8k", "--count", 1, "-o", tmp_path).returncode == 0
    run("make", "-C", tmp_path)
    assert b"\x7e\xaa\x99\x7e" in (tmp_path / "mfma_hx8k.bin").read_bytes()[:64]  # the preamble
