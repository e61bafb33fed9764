"""The Python package, installed as a user would install it."""

import ctypes
import doctest
import os
import platform
import subprocess
import sys

import numpy as np
import pytest
from checkout import ROOT

SOURCE = ROOT / "sim" / "bindings" / "python"


@pytest.fixture(scope="module")
def package(tmp_path_factory, imported_from):
    folder = str(tmp_path_factory.mktemp("site"))
    options = ["--no-build-isolation", "--no-index", "--no-deps", "--no-cache-dir"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *options, "--target", folder, SOURCE],
        env={**os.environ, "CMAKE_BUILD_TYPE": "None"},  # unoptimised, which builds sooner
        check=True,
    )
    yield from imported_from(folder)


def listed(values):
    return ",".join(float(value).hex() for value in values)


def test_installation_is_whole(package, mfmasim):
    assert {"libmfmasim.so", "py.typed", "_torch"} <= set(os.listdir(package.__path__[0]))
    assert mfmasim("--version").stdout.split()[1] == package.__version__
    assert package.units() == [unit["unit"] for unit in mfmasim.json("units")["units"]]


def test_dot_takes_scales_as_values_or_bytes(package):
    ones, unit = np.ones(33), "cdna4.e2m1.mx"
    assert package.dot(unit, ones, ones, 1, scale_a=[0.5, 4], scale_b=[1, 2]) == 25
    assert package.dot(unit, [7], [3], bits=True, scale_b=[0x7D]) == 0x40100000
    assert np.isnan(package.dot(unit, [0], [0], scale_a=[np.nan]))
    for name, scales in [(unit, [3]), (unit, [2.0**128]), (unit, [1, 1]), ("cdna4.e2m1", [1])]:
        with pytest.raises(ValueError):
            package.dot(name, [1], [1], scale_a=scales)


def test_dot_equals_the_program(package, mfmasim):
    random = np.random.default_rng(1)
    for unit in package.units() + ["cdna3.f16,align_bits=10", "cdna1.f16,out=bf16"]:
        a, b = random.normal(0, 8, (2, 37))
        want = mfmasim.json("dot", unit, "--a", listed(a), "--b", listed(b), "--c", 3)
        got = package.dot(unit, a, b, 3)
        if "out=bf16" in unit or unit == "ieee.bf16":
            assert np.float32(got).view("u4") >> 16 == int(want["bits"], 16)
        else:
            assert int(got.view(f"u{got.itemsize}")) == int(want["bits"], 16), unit


@pytest.mark.parametrize(
    "unit",
    "cdna3.f16 cdna3.bf16 cdna3.xf32 cdna3.fp8_fp8 cdna3.bf8_bf8 cdna3.i8 hopper.e4m3 hopper.e5m2 "
    "cdna1.f16,a=ieee-e3m2 cdna1.f16,a=e2m1 cdna2.f64".split(),
)
def test_values_convert_as_in_the_library(package, unit):
    sizes = np.outer(2.0 ** np.r_[-152:-120, -27:18, 126:130], np.arange(32, 64) / 32).ravel()
    sizes = np.r_[sizes, sizes * (1 + 2**-8), sizes * (1 + 2**-8 + 2**-40), 0, 1e308, np.inf]
    values = np.r_[sizes, -sizes]
    library = package._library
    handle = library.Handle("unit", unit)
    arguments = ctypes.c_void_p, ctypes.c_int, ctypes.c_double
    encode = library._declare("encode", ctypes.c_uint64, *arguments)
    want = [encode(handle, library.A, value) for value in values]
    target = package._format.Format(library.unit_format(handle, library.A))
    assert package._format.Patterns.of_numbers("a", values).to(target).bits.tolist() == want


@pytest.mark.parametrize("unit", ["cdna3.f16", "cdna3.bf16", "hopper.e4m3", "cdna1.f16,out=bf16"])
def test_nan_stays_nan(package, unit):
    assert np.isnan(package.dot(unit, [np.nan], [1]))


@pytest.mark.parametrize("unit", ["cdna3.f16", "cdna3.bf16", "cdna3.i8"])
@pytest.mark.parametrize("dtype", ["f2", ">f4", "i1"])
def test_gemm_takes_any_strides(package, unit, dtype):
    data = np.random.default_rng(2).normal(0, 20, (40, 40)).astype(dtype)
    a, b, c = data[8::-2, :19], data[3:10, 2::2].T, data[0, :7]
    want = [[package.dot(unit, x.copy(), y.copy(), z) for y, z in zip(b.T, c)] for x in a]
    assert np.array_equal(package.gemm(unit, a, b, c, threads=2), want)


def test_bit_patterns_pass_unchanged(package):
    d = package.dot("cdna3.f16", [0x6800, 0x6800], [0xE800, 0x6800], 0xBA800000, bits=True)
    assert (d, d.dtype) == (0xBE800000, np.uint32)


def test_empty_result(package):
    assert package.gemm("cdna3.bf16", np.ones((0, 3)), np.ones((3, 2))).shape == (0, 2)


@pytest.mark.parametrize(
    "change, kind, cause",
    [
        ({"unit": "cdna3.bf61"}, ValueError, "did you mean 'cdna3.bf16'"),
        ({"a": [[1, 2]]}, ValueError, "m x k and k x n"),
        ({"a": [[]], "b": np.ones((0, 1))}, ValueError, "at least 1"),
        ({"c": [1, 2]}, ValueError, "does not broadcast"),
        ({"b": [[1j]]}, TypeError, "b must hold real numbers"),
        ({"a": [[1.0]], "bits": True}, TypeError, "a must hold integers"),
        ({"a": [[0x10000]], "bits": True}, ValueError, "16 unsigned bits"),
        ({"threads": -1}, ValueError, "from 0 to 1024"),
    ],
)
def test_bad_arguments_are_named(package, change, kind, cause):
    with pytest.raises(kind, match=cause):
        package.gemm(**{"unit": "cdna3.f16", "a": [[1]], "b": [[1]], **change})


def test_manual_shows_what_happens(package, mfmasim, monkeypatch, tmp_path):
    monkeypatch.setenv("MFMASIM_PROGRAM", str(mfmasim.path))
    before_pytorch, _ = (ROOT / "docs" / "python.md").read_text().split("## PyTorch models")
    (tmp_path / "page").write_text(before_pytorch)
    failed, tried = doctest.testfile(str(tmp_path / "page"), False)
    assert tried and not failed


def in_python(package, code, **env):
    """A process of its own, whose state the code may spoil."""
    env = {**os.environ, "PYTHONPATH": os.path.dirname(package.__path__[0]), **env}
    program = f"import ctypes, locale, os, signal, numpy as np, mfmasim\n{code}"
    return subprocess.check_output([sys.executable, "-c", program], env=env, text=True).split()


def test_pytorch_is_not_imported_until_it_is_needed(package):
    code = "import sys; print(mfmasim.gemm('cdna3.f16', [[2]], [[3]]), 'torch' in sys.modules)"
    assert in_python(package, code) == ["[[6.]]", "False"]


def test_a_forked_child_can_use_threads_as_its_parent_did(package):
    code = """
a = np.ones((128, 128), np.float16)
print(mfmasim.gemm("cdna3.f16", a, a, threads=2)[0, 0], flush=True)
if os.fork() == 0:
    signal.alarm(120)
    print(mfmasim.gemm("cdna3.f16", a, a, threads=2)[0, 0])
else:
    os.wait()
"""
    assert in_python(package, code) == ["128.0", "128.0"]


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it sets bits of x86's MXCSR")
@pytest.mark.parametrize("mode", [0x8040, 0x2000, 0x4000], ids=["flush", "down", "up"])
def test_the_hosts_floating_point_mode_changes_nothing(package, mode):
    code = f"""
def show():
    for unit, a, b in cases:
        print(mfmasim.dot(unit, a, b).tobytes().hex())
tiny, large = np.float32([2.0**-130]), np.float32([2.0**100])
cases = [(unit, tiny, large) for unit in ("cdna3.bf16", "cdna3.f32", "cdna3.f64")]
cases += [("cdna3.f32", np.float64([0.1, 2.0**-140]), np.float64([0.7, 2.0**120]))]
cases += [("cdna3.f64", np.float64([5e-324]), np.float64([3]))]
cases += [("cdna3.bf16,out=bf16", tiny, np.float32([1]))]
show()
libm, state = ctypes.CDLL("libm.so.6"), (ctypes.c_uint32 * 8)()
libm.fegetenv(state)
state[7] |= {mode}
libm.fesetenv(state)
show()
libm.fegetenv(state)
assert state[7] & {mode} == {mode}
"""
    results = in_python(package, code)
    assert results[:6] == results[6:] and results[0] == np.float32(2.0**-30).tobytes().hex()


def test_the_hosts_locale_changes_nothing(package, tmp_path):
    """Turkish has a decimal comma, and its capital I is not that of i."""
    subprocess.run(["localedef", "-i", "tr_TR", "-f", "ISO-8859-9", tmp_path / "tr"], check=True)
    code = """
locale.setlocale(locale.LC_ALL, "tr")
print(mfmasim.dot("CDNA3.I8", [2], [3]))
library, isa, word = mfmasim._library._library, ctypes.c_void_p(), ctypes.c_uint64()
print(library.mfmasim_isa_create(b"MI300X", ctypes.byref(isa), None, 0))
library.mfmasim_assemble(isa, b"v_mov_b32 v0, 0.1", ctypes.byref(word), None, 0)
print(f"{word.value >> 32:x}", locale.localeconv()["decimal_point"])
"""
    assert in_python(package, code, LOCPATH=str(tmp_path)) == ["6", "0", "3dcccccd", ","]


def test_gemm_takes_block_scales_and_f32_scales(package):
    a, b = np.ones((2, 40)), np.ones((40, 3))
    sa, sb = np.array([[1, 2], [4, 0.5]]), np.array([[1, 2, 4], [8, 1, 1]])
    want = (sa.repeat(32, 1) @ np.diag(np.arange(64) < 40) @ sb.repeat(32, 0)).tolist()
    for unit in "cdna4.e2m1_e2m1.mx", "hopper.e4m3":
        assert package.gemm(unit, a, b, scale_a=sa, scale_b=sb).tolist() == want
    assert package.gemm("hopper.e4m3", a, b, 1, scale_a=0.25).tolist() == [[11] * 3] * 2
    with pytest.raises(ValueError, match="must be 2x3"):
        package.gemm("cdna4.e2m1_e2m1.mx", a, b, scale_b=sb[:, :2])
