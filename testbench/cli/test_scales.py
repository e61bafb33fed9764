"""Scales in `gemm`, `diff` and `sweep`, against single dot products and numpy."""

import json
import struct
from fractions import Fraction

import numpy as np
import pytest

pytestmark = pytest.mark.sanitize

FP4 = np.array([0, 0.5, 1, 1.5, 2, 3, 4, 6, -0.0, -0.5, -1, -1.5, -2, -3, -4, -6])
MXFP4, MXFP8 = "cdna4.e2m1_e2m1.mx", "cdna4.e4m3_e4m3.mx"


@pytest.fixture
def random():
    return np.random.default_rng(1)


@pytest.fixture
def files(tmp_path):
    """Arguments, with each array saved and replaced by its path."""

    def save(*arguments):
        saved = list(arguments)
        for i, argument in enumerate(arguments):
            if isinstance(argument, (np.ndarray, np.generic)):
                saved[i] = tmp_path / f"{i}.npy"
                np.save(saved[i], argument)
        return saved

    return save


@pytest.fixture
def gemm(mfmasim, files, tmp_path):
    def run(*arguments):
        run.report = mfmasim.json("gemm", *files(*arguments), "-o", tmp_path / "d.npy")
        return np.load(tmp_path / "d.npy")

    return run


@pytest.fixture
def checkpoint(tmp_path):
    def write(**tensors):
        index, data = {}, b""
        for name, (dtype, shape, content) in tensors.items():
            span = [len(data), len(data) + len(content)]
            index[name] = {"dtype": dtype, "shape": shape, "data_offsets": span}
            data += content
        header = json.dumps(index).encode()
        path = tmp_path / "model.safetensors"
        path.write_bytes(struct.pack("<Q", len(header)) + header + data)
        return path

    return write


def fp8_values(random, shape):
    """Exact in every fp8 encoding of 4 exponent bits."""
    return np.ldexp(random.integers(-15, 16, shape), random.integers(-6, 4, shape))


def fma(x, y, z):
    """Rounded once, to f32."""

    def one(p, q, r):
        exact = Fraction(float(p)) * Fraction(float(q)) + Fraction(float(r))
        near = np.float32(float(exact))
        around = [
            near,
            np.nextafter(near, np.float32("inf")),
            np.nextafter(near, np.float32("-inf")),
        ]
        return min(around, key=lambda v: abs(Fraction(float(v)) - exact))

    return np.vectorize(one, "f")(x, y, z)


def ocp(x, top_exp):
    """Each row's E8M0 scales, and its elements before they are rounded."""
    blocks = x.reshape(len(x), -1, 32)
    exps = np.floor(np.log2(abs(blocks).max(2))).astype(int) - top_exp
    return (exps + 127).astype("u1"), np.ldexp(blocks, -exps[..., None]).reshape(x.shape)


@pytest.mark.parametrize(
    "unit, engine",
    [(MXFP8, engine) for engine in ["fast", "scalar", "cycle", "rtl"]]
    + [("blackwell.e4m3_e4m3.mx", engine) for engine in ["fast", "scalar"]],
)
def test_each_element_is_a_scaled_dot_product(mfmasim, gemm, random, unit, engine):
    a, b = random.integers(0, 0x7F, (2, 170), "u1"), random.integers(0x80, 0xFF, (170, 3), "u1")
    sa, sb = random.integers(120, 135, (2, 6), "u1"), random.integers(120, 135, (6, 3), "u1")
    options = ["--a-format", "e4m3", "--b-format", "e4m3", "--engine", engine]
    d = gemm(unit, a, b, "--scale-a", sa, "--scale-b", sb, *options).view("u4")
    rows = [
        f"{a[i].tobytes().hex(' ')} * {sa[i].tobytes().hex(' ')} | "
        f"{b[:, j].tobytes().hex(' ')} * {sb[:, j].tobytes().hex(' ')} | 0 | {d[i, j]:x}"
        for i, j in np.ndindex(d.shape)
    ]
    report = mfmasim.json("replay", "-", "--unit", unit, "--engine", "c", stdin="\n".join(rows))
    assert report["passed"] == 6


@pytest.mark.parametrize(
    "options",
    ["--split-k 3", "--promote 48", "--split-k 5 --engine scalar", "--split-k 3 --engine cycle"],
)
def test_slices_that_start_within_a_scale_block_keep_its_scale(gemm, random, options):
    m = 40 if "cycle" in options else 300  # a core takes only small products
    a, b = (random.integers(-3, 4, shape).astype("f4") for shape in [(m, 224), (224, 3)])
    sa, sb = random.integers(125, 130, (m, 7), "u1"), random.integers(125, 130, (7, 3), "u1")
    d = gemm(MXFP8, a, b, "--scale-a", sa, "--scale-b", sb, *options.split())
    assert np.array_equal(
        d, a * 2 ** (sa - 127.0).repeat(32, 1) @ (b * 2 ** (sb - 127.0).repeat(32, 0))
    )


def test_inputs_without_scales_are_quantised_by_the_ocp_rule(gemm, random):
    a, b = random.standard_normal((3, 64)) * 1e-9, random.standard_normal((64, 5)) * 1e7
    (sa, x), (sb, y) = ocp(a, 2), ocp(b.T, 2)
    d = gemm(MXFP4, a, b)
    lost = gemm.report["conversions"]["a"]
    assert (lost["overflowed"], lost["vanished"]) == ((abs(x) >= 7).sum(), (abs(x) <= 0.25).sum())
    x, y = (FP4[abs(v[..., None] - FP4).argmin(2)] for v in (x, y))
    assert np.array_equal(d, gemm(MXFP4, x, y.T, "--scale-a", sa, "--scale-b", sb.T))


def test_a_block_of_zeros_adds_nothing_and_one_with_an_infinity_gives_nan(gemm):
    a = np.ones((2, 64))
    a[0, :32], a[1, 40] = 0, np.inf
    assert np.array_equal(gemm(MXFP4, a, np.ones((64, 1))), [[32], [np.nan]], equal_nan=True)


@pytest.mark.parametrize("shapes", [((), ()), ((3,), (5,)), ((3, 1), (1, 1))])
def test_tensor_and_row_scales_are_applied_in_the_epilogue(gemm, random, shapes):
    a, b, c = (
        fp8_values(random, (3, 128)),
        fp8_values(random, (128, 5)),
        random.random((3, 5), "f4"),
    )
    sa, sb = (np.float32(random.random(shape)) for shape in shapes)
    sums = gemm("hopper.e4m3", a, b, "--split-k", 2)
    d = gemm("hopper.e4m3", a, b, "--split-k", 2, "--c", c, "--scale-a", sa, "--scale-b", sb)
    assert np.array_equal(d, fma(sa.reshape(-1, 1) * sb.reshape(1, -1), sums, c))


def test_block_scales_are_applied_at_each_promotion(gemm, random):
    a, w, c = (
        fp8_values(random, (2, 300)),
        fp8_values(random, (130, 300)),
        random.random((2, 130), "f4"),
    )
    sa, sw = random.random((2, 3), "f4"), random.random((2, 3), "f4")
    d = gemm("hopper.e4m3", a, w, "--transpose-b", "--c", c, "--scale-a", sa, "--scale-b", sw)
    for i in range(3):
        part = gemm(
            "hopper.e4m3", a[:, 128 * i :][:, :128], w[:, 128 * i :][:, :128], "--transpose-b"
        )
        c = fma(sa[:, i, None] * sw[:, i].repeat(128)[:130], part, c)
    assert np.array_equal(d, c)


def test_scaled_ocp_fp8_is_halved_to_fit_fnuz(gemm):
    a, b = np.array([[448.0, 3]]), np.array([[2.0], [1]])
    assert np.isnan(gemm("cdna3.fp8_fp8", a, b))
    assert gemm("cdna3.fp8_fp8", a, b, "--scale-a", np.float32(0.5)) == 449.5


@pytest.mark.parametrize(
    "unit, scales, words",
    [
        (MXFP8, np.ones((4, 2), "u1"), "for every 32 products, so 4 along K"),
        (MXFP8, np.ones((4, 4), "f4"), "could be E8M0 bytes or values"),
        (MXFP8, np.ones((4, 4), "i8"), "could be E8M0 bytes or values"),
        ("hopper.e4m3", np.ones(4, "f4"), "save them as 4x1"),
        ("hopper.e4m3", np.ones((4, 3), "f4"), "do not cut a matrix of 4x128"),
        ("hopper.e4m3", np.ones((2, 1), "f4"), "do not cut a matrix of 4x128"),
        ("hopper.e4m3", np.ones((4, 8), "f4"), "changes every 16 products"),
        ("hopper.e4m3", np.float64(1e300), "beyond the range of f32"),
        ("cdna3.i8", np.float32(2), "accumulates in i32"),
    ],
)
def test_scales_without_one_clear_meaning_are_refused(refused, files, unit, scales, words):
    operands = files(np.ones((4, 128)), np.ones((128, 2)), "--scale-a", scales)
    assert words in refused("gemm", unit, *operands, "-o", "-")
    assert words in refused("diff", unit, "cdna3.f16", *operands)
    assert words in refused("sweep", unit, "--a", operands[0], "--b", *operands[1:])


def test_scales_are_read_from_text_and_hex(gemm, tmp_path):
    for name, text in ("s.csv", "1\n0.5\n"), ("s.hex", "7f 80\n7f 7f\n"):
        (tmp_path / name).write_text(text)
        d = gemm(MXFP8, np.ones((2, 64)), np.ones((64, 1)), "--scale-a", tmp_path / name)
        assert d.tolist() == ([[64], [32]] if name == "s.csv" else [[96], [64]])


@pytest.mark.parametrize("unit", [MXFP4, "cdna3.bf16"])
def test_an_expert_is_read_as_checkpoints_store_it(gemm, checkpoint, random, unit):
    codes, scales = random.integers(0, 16, (3, 5, 64), "u1"), random.integers(
        125, 129, (3, 5, 2), "u1"
    )
    packed = (codes[..., ::2] | codes[..., 1::2] << 4).tobytes()
    path = checkpoint(
        blocks=("U8", [3, 5, 2, 16], packed),
        rows=("U8", [3, 5, 32], packed),
        typed=("F4", [3, 5, 64], packed),
        scales=("U8", [3, 5, 2], scales.tobytes()),
        e8m0=("F8_E8M0", [3, 5, 2], scales.tobytes()),
    )
    weights = FP4[codes[1]] * 2 ** (scales[1] - 127.0).repeat(32, 1)
    for name, scale in ("blocks", "scales"), ("rows", "scales"), ("typed", "e8m0"):
        options = ["--transpose-b", "--b-format", "e2m1", "--scale-b", f"{path}:{scale}[1]"]
        assert np.array_equal(gemm(unit, np.eye(64), f"{path}:{name}[1]", *options), weights.T)


@pytest.mark.parametrize("dtype, largest", [("F6_E2M3", 7.5), ("F6_E3M2", 28)])
def test_fp6_is_read_from_the_lowest_bits_up(gemm, checkpoint, dtype, largest):
    bits = sum(code << 6 * i for i, code in enumerate([0x1F, 0, 0x3F, 0x1F]))
    path = checkpoint(w=(dtype, [2, 2], bits.to_bytes(3, "little")))
    assert gemm("cdna3.f64", path, np.eye(2)).tolist() == [[largest, 0], [-largest, largest]]


@pytest.mark.parametrize(
    "tensor, name, words",
    [
        (("F4", [1, 3], bytes(2)), "w", "does not fill whole bytes"),
        (("F6_E2M3", [2, 2], bytes(4)), "w", "needs 3 bytes"),
        (("F8_E8M0", [2, 2], bytes(4)), "w", "--scale-a"),
        (("F4", [2, 2, 2], bytes(4)), "w[2]", "no slice 2"),
        (("F4", [2, 2, 2], bytes(4)), "w", "NAME[0]"),
    ],
)
def test_narrow_tensors_that_make_no_matrix_are_refused(
    refused, files, checkpoint, tensor, name, words
):
    operands = files(np.eye(2), f"{checkpoint(w=tensor)}:{name}")
    assert words in refused("gemm", "cdna3.f64", *operands, "-o", "-")


def relative_error(d, exact):
    return np.linalg.norm(d - exact) / np.linalg.norm(exact)


@pytest.mark.parametrize("kind", ["e8m0", "f32"])
def test_diff_and_sweep_measure_the_scaled_product(mfmasim, gemm, files, random, kind):
    a, b = fp8_values(random, (6, 256)), fp8_values(random, (256, 5))
    sa = random.integers(120, 135, (6, 8), "u1") if kind == "e8m0" else random.random((6, 2), "f4")
    values = 2 ** (sa - 127.0).repeat(32, 1) if kind == "e8m0" else sa.repeat(128, 1)
    ending = ".mx" if kind == "e8m0" else ""
    units = [f"{chip}.e4m3_e4m3{ending}" for chip in ("cdna4", "blackwell")]
    ones = ["--scale-b", np.full((8, 5), 127, "u1")] * (kind == "e8m0")
    d, exact = gemm(units[0], a, b, "--scale-a", sa, *ones), a * values @ b
    report = mfmasim.json("diff", *units, *files(a, b, "--scale-a", sa, *ones, "--observed", d))
    assert report["units"][0]["error"]["relative_norm"] == pytest.approx(
        relative_error(d, exact), 1e-3
    )
    assert report["causes"][0]["cause"] == "alignment"
    sweep = mfmasim.json(
        "sweep", units[0], "--no-landmarks", *files("--a", a, "--b", b, "--scale-a", sa, *ones)
    )
    errors = (d - exact) / (abs(a * values) @ abs(b)) * 2**24
    assert sweep["points"][0]["errors"]["tensors"]["rms"] == pytest.approx(
        np.sqrt((errors**2).mean()), 1e-3
    )


def test_diff_blames_quantisation_and_the_grouping(mfmasim, files, random):
    a, b = random.standard_normal((4, 64)), random.standard_normal((64, 4))
    assert (
        mfmasim.json("diff", MXFP8, MXFP4, *files(a, b))["causes"][0]["cause"] == "input-rounding"
    )
    a, b = fp8_values(random, (8, 64)), fp8_values(random, (64, 8))
    for change, cause in ("merge_bits=9", "alignment"), ("group_by=stride", "alignment"):
        assert (
            mfmasim.json("diff", MXFP8, f"{MXFP8},{change}", *files(a, b))["causes"][0]["cause"]
            == cause
        )
