"""The Python package, installed as a user would install it."""

import ctypes
import doctest
import importlib
import os
import subprocess
import sys

import numpy as np
import pytest
from checkout import ROOT

SOURCE = ROOT / "sim" / "bindings" / "python"


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("site"))
    options = ["--no-build-isolation", "--no-index", "--no-deps", "--no-cache-dir"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *options, "--target", folder, SOURCE],
        env={**os.environ, "CMAKE_BUILD_TYPE": "None"},  # unoptimised, which builds sooner
        check=True,
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        return importlib.import_module("mfmasim")


def listed(values):
    return ",".join(float(value).hex() for value in values)


def test_installation_is_whole(package, mfmasim):
    assert {"libmfmasim.so", "py.typed"} <= set(os.listdir(package.__path__[0]))
    assert mfmasim("--version").stdout.split()[1] == package.__version__
    assert package.units() == [row.split()[0] for row in mfmasim("units").stdout.splitlines()[1:]]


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
    operand = package._Format(library.unit_format(handle, library.A))
    assert operand.encode("a", values).tolist() == want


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


def test_manual_shows_what_happens(package):
    failed, tried = doctest.testfile(str(ROOT / "docs" / "python.md"), False)
    assert tried and not failed
