"""mfmasim diff and the kernel around a unit. numpy builds observed results from plain products."""

import shlex

import numpy as np
import pytest

pytestmark = pytest.mark.sanitize

K = 256
F16, FP8 = ("cdna3.f16", "hopper.f16"), ("hopper.e4m3", "cdna3.fp8_fp8")
RANDOM = np.random.default_rng(7)
A, B, C = (RANDOM.normal(size=shape).astype("f4") for shape in [(12, K), (K, 12), (12, 12)])


class Layer:
    def __init__(self, mfmasim, folder):
        self.mfmasim, self.folder = mfmasim, folder

    def save(self, name, values):
        np.save(self.folder / name, values)
        return self.folder / f"{name}.npy"

    def product(self, unit, a, b, c=None, options=""):
        given = [] if c is None else ["--c", self.save("part_c", c)]
        files = self.save("part_a", a), self.save("part_b", b), "-o", self.folder / "part.npy"
        self.mfmasim.json("gemm", unit, *files, *given, *options.split(), "--threads", 1)
        return np.load(self.folder / "part.npy")

    def pieces(self, unit, size, total=None):
        """Adds the products of each `size` of K to `total`, in f32."""
        for k in range(0, K, size):
            part = self.product(unit, A[:, k : k + size], B[k : k + size])
            total = part if total is None else total + part
        return total

    def words(self, units, *options, a=A, b=B, **named):
        given = [word for name, it in named.items() for word in (f"--{name}", self.save(name, it))]
        files = self.save("a", a), self.save("b", b)
        return ["diff", *units, *files, *given, *options, "--threads", 1]

    def diff(self, *given, status=0, **named):
        return self.mfmasim.json(*self.words(*given, **named), status=status)

    def repeat(self, command):
        program, *words = shlex.split(command)
        assert program == "mfmasim" and self.mfmasim(*words, cwd=self.folder).returncode == 0
        return as_f32(np.load(self.folder / "repeated.npy"))


@pytest.fixture
def layer(mfmasim, tmp_path):
    return Layer(mfmasim, tmp_path)


def as_f32(values):
    if values.dtype.kind == "V":
        return (values.view("u2").astype("u4") << 16).view("f4")
    return values.astype("f4")


def truncated(values, bits):
    return (values.view("u4") >> bits << bits).view("f4")


def towards_zero(values):
    nearest = values.astype("f2")
    return np.where(abs(nearest) > abs(values), np.nextafter(nearest, np.float16(0)), nearest)


def as_tf32(values):
    return truncated((values.view("u4") + np.uint32(0x1000)).view("f4"), 13)


def split_in_two(layer, unit):
    return layer.product(unit, A[:, :128], B[:128], C) + layer.product(unit, A[:, 128:], B[128:])


KERNELS = [
    ("promotion", FP8, lambda layer, unit: layer.pieces(unit, 128, C)),
    ("promotion", F16, lambda layer, unit: layer.pieces(unit, 64, C)),
    ("split-k", F16, split_in_two),
    ("late-c", F16, lambda layer, unit: layer.product(unit, A, B) + C),
    ("cast", FP8, lambda layer, unit: layer.product(unit, A, B, C).astype("f2").astype("f4")),
    ("cast", FP8, lambda layer, unit: truncated(layer.product(unit, A, B, C), 16)),
    ("cast", FP8, lambda layer, unit: towards_zero(layer.product(unit, A, B, C))),
    (
        "input-rounding",
        F16,
        lambda layer, unit: layer.product(unit, towards_zero(A), towards_zero(B), C),
    ),
    (
        "input-rounding",
        ("hopper.tf32", "cdna3.xf32"),
        lambda layer, unit: layer.product(unit, as_tf32(A), as_tf32(B), C),
    ),
    ("promotion late-c", F16, lambda layer, unit: layer.pieces(unit, 64) + C),
    ("promotion cast", FP8, lambda layer, unit: truncated(layer.pieces(unit, 128, C), 16)),
]


@pytest.mark.parametrize("causes, units, kernel", KERNELS)
def test_names_the_kernel_and_the_command_that_repeats_it(layer, causes, units, kernel):
    seen = kernel(layer, units[0])
    report = layer.diff(units, c=C, observed=seen, status=1)["observed"]
    found = report["units"][0]["kernel"]
    assert (report["match"], report["explained_by"]) == ("neither", "first")
    assert (found["causes"], found["differ"]) == (causes.split(), 0)
    assert layer.repeat(found["command"]).tobytes() == as_f32(seen).tobytes()


def test_permuted_rows_and_columns_and_a_transpose(layer):
    d, order = layer.pieces(FP8[0], 128, C), [0, 4, 8, 1, 5, 9, 2, 6, 10, 3, 7, 11]
    for cause, seen, source in [
        ("permuted-rows", d[order], order),
        ("permuted-columns", d[:, order], order),
        ("transposed", d.T, None),
    ]:
        report = layer.diff(FP8[::-1], c=C, observed=seen, status=1)["observed"]
        found = report["units"][1]["kernel"]
        assert (report["explained_by"], found["causes"]) == ("second", ["promotion", cause])
        assert found["source"] == source


def test_a_kernel_that_passes_the_sample_must_match_everywhere(layer):
    seen = layer.pieces(F16[0], 64, C)
    seen[11, 11] = np.nextafter(seen[11, 11], np.float32(0))
    report = layer.diff(F16, c=C, observed=seen, status=1)["observed"]
    found = report["units"][0]["kernel"]
    assert (report["explained_by"], found["causes"], found["differ"]) == (
        "neither",
        ["promotion"],
        1,
    )


def test_nothing_fits_another_order_of_k(mfmasim, layer):
    words = layer.words(F16, observed=layer.product(F16[0], A[:, ::-1], B[::-1]))
    assert mfmasim.json(*words, status=1)["observed"]["explained_by"] == "neither"
    text = mfmasim(*words).stdout
    assert "neither unit gives these bits" in text and "mfmasim gemm" not in text


def test_a_promoted_layer_is_explained_on_one_screen(mfmasim, layer):
    a, b = np.tile(A[:4], 16), np.tile(B[:, :4], (16, 1))
    seen = layer.product(f"{FP8[0]},promote=128", a, b)
    result = mfmasim(*layer.words(FP8, a=a, b=b, observed=seen))
    lines = [it for it in result.stdout.splitlines() if "mfmasim gemm" not in it]
    assert "hopper.e4m3 gives these bits" in result.stdout and "neither" not in result.stdout
    assert "with promotion every 128 products: 0 differ" in result.stdout
    assert len(lines) <= 45 and max(map(len, lines)) <= 100

    vectors = mfmasim(*layer.words(FP8, "--detail", a=a, b=b)).stdout.split("'mfmasim replay':\n")[
        1
    ]
    assert "2 passed" in mfmasim("replay", "--engine", "c", "-", stdin=vectors).stdout


@pytest.mark.parametrize(
    "cause, option",
    [
        ("promotion", "promote 64"),
        ("split-k", "split-k 3"),
        ("late-c", "c-last"),
        ("cast", "cast f16"),
        ("input-rounding", "input-round ru"),
    ],
)
def test_each_side_takes_the_options_of_gemm(layer, cause, option):
    units = [F16[0]] * 2
    seen = layer.product(F16[0], A, B, C, f"--{option}").astype("f4")
    for prefix, match in ("first-", "first"), ("second-", "second"), ("", "both"):
        report = layer.diff(units, *f"--{prefix}{option}".split(), c=C, observed=seen)
        assert report["observed"]["match"] == match
        assert [it["cause"] for it in report["causes"]] == ([cause] if prefix else [])


def test_a_side_refuses_what_gemm_refuses(refused, layer):
    for options, why in [
        ("--second-promote 8", "--second-promote takes a multiple of 16"),
        ("--first-c-last", "--first-c-last needs --c"),
        ("--first-split-k 99", "can be 32 at most"),
        ("--second-input-round up", "--second-input-round"),
    ]:
        assert why in refused(*layer.words(F16, *options.split()))


def test_the_remedy_for_truncated_inputs_is_to_round_them(mfmasim, shared):
    files = [shared / "inputs/matrices" / name for name in ("small_a.csv", "small_b.csv")]
    report = mfmasim.json("diff", "mi250x.bf16_1k", "mi250x.f16", *files, "--input-round", "rz")
    norms = report["units"][0]["error"], report["remedy"]["errors"][0]
    assert report["remedy"]["round_to_nearest"]
    assert [round(it["relative_norm"], 5) for it in norms] == [0.00468, 0.00029]


def test_the_remedy_for_a_narrow_accumulator_is_promotion(layer):
    """Rounding A and B to fp8 costs far more, and must not hide it."""
    remedy = layer.diff(FP8, a=abs(A), b=abs(B))["remedy"]
    assert remedy["promote"] == [128, 0]
    after = layer.diff(FP8, "--first-promote", 128, a=abs(A), b=abs(B))
    assert (remedy["differ"], remedy["errors"][0]) == (after["differ"], after["units"][0]["error"])


def test_promotion_mends_the_long_sum(mfmasim, shared):
    files = [shared / "inputs/matrices" / name for name in ("long_a.csv", "long_b.csv")]
    remedy = mfmasim.json("diff", "h100.e4m3", "mi300x.fp8_fp8", *files)["remedy"]
    assert remedy["promote"] == [128, 0] and remedy["errors"][0]["relative_norm"] < 3e-4
