"""`mfmasim gemm` against `mfmasim dot` and numpy's own additions and casts."""

import signal
import subprocess
import time

import numpy as np
import pytest

pytestmark = pytest.mark.sanitize

AMD_PRESETS = {
    "cdna1": "f16 bf16 f32 i8",
    "cdna2": "f16 bf16 bf16_1k f32 f64 i8",
    "cdna3": "f16 bf16 xf32 fp8_fp8 fp8_bf8 bf8_fp8 bf8_bf8 f32 f64 i8",
}
AMD_UNITS = [f"{arch}.{name}" for arch, names in AMD_PRESETS.items() for name in names.split()]


@pytest.fixture
def command(tmp_path):
    """Saves the operands, and returns the command line that multiplies them."""

    def make(unit, a, b, c=None, output="d.npy"):
        np.save(tmp_path / "a.npy", a)
        np.save(tmp_path / "b.npy", b)
        line = ["gemm", unit, tmp_path / "a.npy", tmp_path / "b.npy", "-o", tmp_path / output]
        if c is None:
            return line
        np.save(tmp_path / "c.npy", c)
        return line + ["--c", tmp_path / "c.npy"]

    return make


@pytest.fixture
def gemm(mfmasim, command, tmp_path):
    def run(unit, a, b, c=None, options=""):
        run.report = mfmasim.json(*command(unit, a, b, c), *options.split())
        return np.load(tmp_path / "d.npy")

    return run


def operands(m, n, k):
    random = np.random.default_rng(m * n * k)
    shapes = [((m, k), "f2"), ((k, n), "f2"), ((m, n), "f4")]
    return [(8 * random.standard_normal(shape)).astype(kind) for shape, kind in shapes]


def assert_same_bits(x, y):
    assert (x.dtype, x.shape, x.tobytes()) == (y.dtype, y.shape, y.tobytes())


@pytest.mark.parametrize("engine", ["fast", "scalar"])
def test_each_element_is_a_dot_product(mfmasim, gemm, engine):
    a, b, c = operands(2, 3, 21)
    d = gemm("cdna3.f16", a, b, c, f"--engine {engine}")
    for i, j in np.ndindex(d.shape):
        x, y, z = (",".join(float(v).hex() for v in part) for part in (a[i], b[:, j], [c[i, j]]))
        printed = mfmasim("dot", "cdna3.f16", f"--a={x}", f"--b={y}", f"--c={z}").stdout
        assert int(printed.split()[0], 16) == d.view("u4")[i, j]


@pytest.mark.parametrize("unit, kind", [("ampere.f16", "f4"), ("ampere.f16.f16", "f2")])
def test_slices_end_on_blocks_and_add_in_order_with_c_in_the_first(gemm, unit, kind):
    a, b, c = operands(300, 5, 61)
    c = c.astype(kind)
    expected = gemm(unit, a[:, :24], b[:24], c)
    for first in (24, 48):
        part = slice(first, first + 24)
        expected += gemm(unit, a[:, part], b[part])
    assert_same_bits(gemm(unit, a, b, c, "--split-k 3"), expected)


@pytest.mark.parametrize("unit", ["ampere.f16", "ampere.f16.f16"])
def test_promotion_adds_into_f32_and_restarts_in_each_slice(gemm, unit):
    a, b, c = operands(300, 5, 45)
    cuts = [slice(0, 16), slice(16, 24), slice(24, 40), slice(40, 45)]
    p, q, r, s = (gemm(unit, a[:, cut], b[cut]).astype("f4") for cut in cuts)
    assert_same_bits(gemm(unit, a[:, :24], b[:24], c, "--promote 16"), c + p + q)
    assert_same_bits(gemm(unit, a, b, c, "--promote 16 --split-k 2"), (c + p + q) + (r + s))


def test_c_last_joins_the_finished_sum(gemm):
    a, b, c = operands(7, 5, 40)
    assert_same_bits(gemm("hopper.f16", a, b, c, "--c-last"), gemm("hopper.f16", a, b) + c)


def test_integer_slices_wrap(gemm):
    a, c = np.full((1, 32), 127, "i1"), np.array([[2**31 - 300000]], "i4")
    assert_same_bits(gemm("cdna3.i8", a, a.T, c, "--split-k 2"), c + np.int32(32 * 127 * 127))


@pytest.mark.parametrize("unit", ["cdna3.f16", "cdna3.f64", "ampere.f16.f16"])
def test_opposite_infinities_in_two_slices_give_the_nan_of_the_unit(gemm, unit):
    a, b = [[np.inf] * 8 + [-np.inf] * 8], np.ones((16, 1))
    assert_same_bits(gemm(unit, a, b, None, "--split-k 2"), gemm(unit, a, b))


def test_cast_rounds_as_asked(gemm):
    a, b, c = operands(7, 5, 40)
    d = gemm("cdna2.f16", a, b, c)
    assert_same_bits(gemm("cdna2.f16", a, b, c, "--cast f16"), d.astype("f2"))
    assert gemm.report["conversions"]["cast"]["rounded"] == (d.astype("f2") != d).sum()
    truncated = gemm("cdna2.f16", a, b, c, "--cast bf16 --cast-round rz")
    assert_same_bits(truncated.view("u2"), (d.view("u4") >> 16).astype("u2"))


@pytest.mark.parametrize(
    "unit, options, ulps",
    [
        ("cdna3.f16", "", 1),
        ("cdna3.f16", "--input-round rz", 0),
        ("ampere.tf32", "", 0),
        ("ampere.tf32", "--input-round rna", 1),
    ],
)
def test_input_rounding(gemm, unit, options, ulps):
    assert gemm(unit, [[1 + 0.75 / 1024]], [[1.0]], None, options) == 1 + ulps / 1024


def test_changed_inputs_are_counted(mfmasim, command):
    line = command("cdna3.f16", [[0.1, 0.2, 0.3, 1e9, 1e-9, -1e-9, 1]], np.ones((7, 1)))
    assert mfmasim.json(*line)["conversions"] == {
        "a": {"rounded": 3, "overflowed": 1, "vanished": 2},
        "b": {"rounded": 0, "overflowed": 0, "vanished": 0},
    }
    assert mfmasim(*line).stderr.splitlines() == [
        "mfmasim: warning: A as f16: of 7 elements, 3 rounded, 1 overflowed and 2 vanished"
    ]


def test_a_transpose_is_suggested_and_fits(gemm, command, refused):
    a, b, _ = operands(3, 4, 5)
    assert "with --transpose-b" in refused(*command("cdna3.f16", a, b.T))
    both = gemm("cdna3.f16", a.T, b.T, None, "--transpose-a --transpose-b")
    assert_same_bits(both, gemm("cdna3.f16", a, b))


@pytest.mark.parametrize("unit", AMD_UNITS)
def test_instructions_give_the_bits_of_the_kernels(gemm, unit):
    a, b, c = operands(18, 35, 37)
    assert_same_bits(gemm(unit, a, b, c, "--engine cycle"), gemm(unit, a, b, c))


def test_a_chain_longer_than_the_register_file(gemm):
    a, b, c = operands(2, 3, 131)
    assert_same_bits(gemm("cdna1.f32", a, b, c, "--engine cycle"), gemm("cdna1.f32", a, b, c))


@pytest.mark.parametrize("unit, k", [("cdna1.f16", 12), ("cdna2.f32", 3), ("cdna3.f64", 5)])
def test_instructions_keep_minus_zero(gemm, unit, k):
    zeros = np.full((32, 32), -0.0)
    d = gemm(unit, zeros[:, :k], np.ones((k, 32)), zeros, "--engine cycle")
    assert np.signbit(d).all() and not d.any()


@pytest.mark.parametrize(
    "unit, options, words",
    [
        ("cdna3.f16", "--promote 12", "a multiple of 8"),
        ("cdna3.f64", "--promote 8", "accumulates in f64"),
        ("cdna3.f16", "--split-k 18", "17 at most"),
        ("cdna3.f16", "--cast fp16", "did you mean"),
        ("cdna3.f16", "--cast-round rz", "needs --cast"),
        ("cdna3.f16", "--c-last", "needs --c"),
        ("cdna3.f16", "--input-round up", "rne"),
        ("cdna3.f16", "--a-shape 3", "rows and columns"),
        ("cdna3.f16", "--engine rtl", "128 x 128 x 128"),
        ("cdna3.f16,block=4", "--engine rtl", "AMD presets only"),
        ("ampere.f16", "--engine rtl", "AMD presets only"),
    ],
)
def test_bad_requests_are_refused(command, refused, tmp_path, unit, options, words):
    a, b, _ = operands(128, 128, 129)
    assert words in refused(*command(unit, a, b), *options.split())
    assert not list(tmp_path.glob("*d.npy*"))


@pytest.mark.parametrize("name", ["d.xlsx", "nowhere/d.npy"])
def test_a_bad_output_is_refused_before_the_inputs_are_read(refused, tmp_path, name):
    assert name in refused("gemm", "cdna3.f16", "no.npy", "no.npy", "-o", tmp_path / name)


def test_ctrl_c_leaves_no_file(mfmasim, command, tmp_path):
    a = np.full((1024, 1024), 0.1, "f4")
    with subprocess.Popen(
        [mfmasim.path, *command("cdna3.f16", a, a), "--engine", "scalar", "--threads", "1"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert b"rounded" in process.stderr.readline()
        time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.npy", "b.npy"]
