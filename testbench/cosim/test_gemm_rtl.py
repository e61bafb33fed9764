"""`mfmasim gemm --engine rtl` gives the bits of the library's kernels."""

import numpy as np
import pytest


@pytest.mark.parametrize(
    "unit, m, n, k, options",
    [
        ("cdna1.f16", 33, 5, 19, ""),
        ("cdna1.f32", 3, 7, 67, ""),
        ("cdna3.bf16", 17, 35, 41, "--split-k 2 --promote 16"),
        ("cdna3.fp8_bf8", 5, 18, 37, ""),
        ("cdna3.f64", 9, 6, 7, ""),
        ("cdna3.i8", 1, 1, 1, ""),
    ],
)
def test_awkward_shapes(mfmasim, tmp_path, unit, m, n, k, options):
    random = np.random.default_rng(k)
    a, b, c = (8 * random.standard_normal(shape) for shape in [(m, k), (k, n), (m, n)])
    if m > 1:  # a result of -0, where the unit has one
        a[-1], b[:, -1], c[-1, -1] = -0.0, 1, -0.0
    for name, matrix in zip("abc", (a, b, c)):
        np.save(tmp_path / f"{name}.npy", matrix)
    line = ["gemm", unit, "a.npy", "b.npy", "--c", "c.npy", *options.split()]
    mfmasim.json(*line, "-o", "fast.npy", cwd=tmp_path)
    report = mfmasim.json(*line, "-o", "rtl.npy", "--engine", "rtl", cwd=tmp_path)
    assert report["instructions"] > 0
    assert (tmp_path / "rtl.npy").read_bytes() == (tmp_path / "fast.npy").read_bytes()
