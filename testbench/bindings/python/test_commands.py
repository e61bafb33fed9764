"""The package's gemm, diff and explain against the commands of those names."""

import warnings
from pathlib import Path

import numpy as np
import pytest

RANDOM = np.random.default_rng(3)
A, B, C = (RANDOM.normal(0, 1, shape) for shape in ((5, 96), (96, 4), (5, 4)))
BYTES = RANDOM.integers(120, 130, (5, 3), np.uint8)


def arguments(folder, **options):
    for name, value in options.items():
        if isinstance(value, np.ndarray):
            np.save(folder / name, value)
            value = folder / f"{name}.npy"
        if name in "ab":
            yield value
        else:
            yield f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")


@pytest.mark.filterwarnings("ignore:. as .*overflowed")
@pytest.mark.parametrize(
    "unit, options",
    [
        ("cdna3.bf16", dict(split_k=3, c_last=True)),
        ("hopper.e4m3", dict(promote=32, input_round="rz")),
        ("cdna3.f16", dict(cast="bf16", cast_round="ru")),
        ("ampere.tf32", dict(input_round="rna")),
        ("ampere.tf32", {}),
        ("cdna3.f16", dict(a=A.T, b=B.T, transpose_a=True, transpose_b=True)),
        ("cdna3.f16", dict(a=BYTES.repeat(32, 1) - 9, a_format="e4m3")),
        ("cdna4.e2m1.mx", {}),
        ("cdna4.e4m3.mx", dict(scale_a=BYTES, scale_b=abs(C[:1]))),
        ("hopper.e4m3", dict(scale_a=BYTES, b=B.T, transpose_b=True, scale_b=abs(C[:4, :3]))),
        ("cdna3.fp8_fp8", dict(a=A / abs(A).max() * 448, scale_a=np.array([0.3]))),
        ("cdna3.bf16", dict(engine="cycle", split_k=2, cast="f16")),
        ("cdna4.e4m3.mx", dict(engine="scalar", scale_b=BYTES[:4].T)),
        ("cdna3.f16,round=sr,seed=5", dict(split_k=2)),
    ],
)
def test_gemm_has_the_commands_options(package, mfmasim, tmp_path, unit, options):
    options = {"a": A, "b": B, "c": C, **options}
    mfmasim.json("gemm", unit, *arguments(tmp_path, **options), "-o", tmp_path / "d.csv")
    want = np.loadtxt(tmp_path / "d.csv", delimiter=",")
    assert np.array_equal(package.gemm(unit, **options), want)


def test_gemm_warns_of_overflow_in_the_commands_words(package, mfmasim, tmp_path):
    options = dict(a=np.array([[1e5, 0.1, 1e-9], [300, 1, 1]]), b=np.full((3, 1), 2), cast="e4m3")
    said = mfmasim("gemm", "cdna3.f16", *arguments(tmp_path, **options), "-o", "-").stderr
    with pytest.warns(RuntimeWarning) as caught:
        package.gemm("cdna3.f16", **options)
    assert [f"mfmasim: warning: {item.message}" for item in caught] == said.splitlines()
    assert caught[0].filename == __file__
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        package.gemm("cdna3.f16", A, B)


def test_batches_broadcast(package):
    a, b, scales = A.reshape(5, 1, 3, 32), B.reshape(3, 32, 4), abs(C[:, 0]).reshape(5, 1, 1, 1)
    d = package.gemm("cdna3.f16", a, b, C[0], scale_a=scales)
    for i, j in np.ndindex(5, 3):
        want = package.gemm("cdna3.f16", a[i, 0], b[j], C[0], scale_a=scales[i])
        assert np.array_equal(d[i, j], want)
    assert package.gemm("cdna3.f16", a[:0], b, scale_a=2).shape == (0, 3, 3, 4)


def test_stochastic_rows_count_on_through_a_batch(package):
    unit, a = "cdna3.f16,out=bf16,round=sr", np.stack([A, A])
    d = package.gemm(unit, a, B)
    assert np.array_equal(d.reshape(10, 4), package.gemm(unit, a.reshape(10, 96), B))
    assert not np.array_equal(d[0], d[1])


@pytest.mark.parametrize(
    "options, cause",
    [
        (dict(a=np.ones((2, 5, 96)), b=np.ones((3, 96, 4))), "do not broadcast together"),
        (dict(split_k=13), "12 at most"),
        (dict(split_k=-1), "split_k must be from 1"),
        (dict(promote=3), "multiple of 8"),
        (dict(input_round="up"), "input_round must be one of"),
        (dict(cast_round="rz"), "needs cast"),
        (dict(cast="f17"), "f17"),
        (dict(engine="warp"), "warp"),
        (dict(scale_a=1e60), "beyond the range"),
    ],
)
def test_bad_options_are_named(package, options, cause):
    with pytest.raises(ValueError, match=cause):
        package.gemm("cdna3.f16", **{"a": A, "b": B, **options})


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_diff_gives_the_commands_report(package, mfmasim, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    units = "cdna2.f16", "hopper.f16"
    options = dict(a=A, b=B.T, transpose_b=True, c=C, seed=3, first_split_k=2)
    options["observed"] = package.gemm(units[1], A, B, C)
    want = mfmasim.json("diff", *units, *arguments(Path(), **options))
    assert package.diff(*units, **options, json=True) == want
    files = options | {"a": Path("a.npy"), "observed": "observed.npy"}
    assert (
        package.diff(*units, **files)
        == mfmasim("diff", *units, *arguments(Path(), **options)).stdout
    )
    with pytest.raises(ValueError, match="no-such"):
        package.diff(*units, A, B, no_such=1)


def test_explain_gives_the_commands_report(package, mfmasim):
    typed = "cdna3.f16 --a 2048,2048 --b 2048,-2048 --c -0x1p-10 --vs cdna2.f16".split()
    text = package.explain("cdna3.f16", [2048, 2048], [2048, -2048], -(2**-10), vs="cdna2.f16")
    assert text == mfmasim("explain", *typed).stdout
    report = package.explain("cdna4.e2m1.mx", [7], [3], scale_b=[0x7D], bits=True, json=True)
    assert (report["bits"], report["scale_b"]) == ("40100000", ["7d"])


def test_a_missing_program_is_named(package, monkeypatch, tmp_path):
    monkeypatch.setenv("MFMASIM_PROGRAM", str(tmp_path / "none"))
    with pytest.raises(FileNotFoundError, match="PATH"):
        package.explain("cdna3.f16", [1], [1])
