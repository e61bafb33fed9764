"""The tests again, with another compiler, another Verilator, and the plainest library."""

import pytest
from checkout import ROOT
from install_steps import build, libraries_needed, run

pytestmark = pytest.mark.soak


def ctest(folder, *options):
    return run("ctest", "--test-dir", folder, "--output-on-failure", "--no-tests=error", *options)


def test_clang_build_passes_the_tests(tmp_path):
    build(
        ROOT, tmp_path, "--preset=test", "-DCMAKE_C_COMPILER=clang", "-DCMAKE_CXX_COMPILER=clang++"
    )
    assert "clang version" in run("readelf", "-p", ".comment", tmp_path / "mfmasim")
    assert "100% tests passed" in ctest(tmp_path)


def test_another_verilator_passes_the_tests(conda, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", conda("verilator"))
    build(ROOT, tmp_path, "--preset=test")
    assert "100% tests passed" in ctest(tmp_path)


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
