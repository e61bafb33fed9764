"""mfmasim diff, on matrices built for one cause each."""

import math
from fractions import Fraction

import numpy as np
import pytest

pytestmark = pytest.mark.sanitize


@pytest.fixture
def arguments(tmp_path):
    """Saves the arrays, and returns the command that compares two units on them."""

    def save(name, values):
        np.save(tmp_path / name, values)
        return tmp_path / name

    def build(units, a, b, *options, **named):
        words = ["diff", *units.split(), save("a.npy", a), save("b.npy", b), *options]
        for name, values in named.items():
            words += [f"--{name}", save(f"{name}.npy", values)]
        return [*words, "--threads", 1]

    return build


@pytest.fixture
def diff(mfmasim, arguments):
    return lambda *given, status=0, **named: mfmasim.json(
        *arguments(*given, **named), status=status
    )


def dot(a, b, c=0):
    """One dot product at several powers of two and in several columns, as A, B and C."""
    scales = np.float32([[1], [0.5], [1]])
    return scales * np.float32([a]), np.float32([b, b]).T, scales * np.float32([[c, c]])


def normal(m, n, k, dtype=np.float16):
    random = np.random.default_rng(5)
    return random.normal(size=(m, k)).astype(dtype), random.normal(size=(k, n)).astype(dtype)


def causes(report):
    return [found["cause"] for found in report["causes"]]


CASES = [
    ("flush", "cdna2.f16 hopper.f16", dot([2**-15, 2**-14], [1024, -256])),
    ("flush", "cdna3.bf16 cdna2.bf16_1k", dot([2**-64], [2**-64])),
    ("flush", "cdna2.bf16_1k cdna3.bf16", dot([0], [0], 2**-130)),
    ("truncation", "cdna3.xf32 cdna3.f32", dot([1 + 8191 * 2**-23], [1])),
    ("input-rounding", "cdna3.f16 cdna3.bf16", dot([1 + 7 / 1024], [1])),
    ("input-rounding", "cdna3.f64 cdna3.f32", (np.float64([[0.1]]), np.float64([[1]]), [[0.0]])),
    ("alignment", "cdna3.f16 cdna1.f16", dot([2048, 2048, 1, 1], [2048, -2048, 0.125, 0.125])),
    ("alignment", "cdna3.f16 cdna1.f16", dot([2048, 2048], [2048, -2048], 2**-10)),
    ("alignment", "hopper.e4m3 cdna3.fp8_fp8", dot([128, 2**-5], [1, 0.25])),
    ("round-down", "cdna3.f16 hopper.f16", dot([2048, 2048], [-2048, 2048], -(2**-10))),
    ("overflow", "hopper.f16.f16 hopper.f16", dot([512], [512])),
    ("overflow", "cdna3.f16 cdna3.bf16", dot([2**20], [1])),
    ("overflow", "cdna3.bf16 hopper.bf16", dot([2**65, 2**65], [2**65, -(2**65)])),
    ("fp8-encoding", "hopper.e4m3 cdna3.fp8_fp8", dot([448], [1])),
    ("fp8-encoding", "hopper.e4m3 cdna3.fp8_fp8", dot([2**-10], [1])),
    ("result-rounding", "hopper.f16 cdna1.f16", dot([1.5], [1], 2**24)),
    ("order", "cdna3.f32 cdna3.f16", dot([1, 1, 1, 1], [1, 1, 1, 1], 2**24)),
]


@pytest.mark.parametrize("cause, units, operands", CASES)
def test_names_the_cause_and_no_other(diff, cause, units, operands):
    a, b, c = operands
    report = diff(units, a, b, c=c)
    assert causes(report) == [cause]
    assert sum(report["causes"][0]["counts"]) > 0
    assert report["causes"][0]["after"]["differ"] == 0


def test_a_loss_that_both_units_share_is_no_cause(diff):
    for units in "cdna3.xf32 hopper.tf32", "cdna3.f16 hopper.f16":
        report = diff(units, *normal(8, 8, 64, np.float32))
        assert causes(report) and not {"truncation", "input-rounding"} & set(causes(report))


def test_truncation_is_not_taken_for_input_rounding(diff):
    report = diff("cdna3.xf32 cdna3.f16", *normal(8, 8, 64, np.float64))
    assert causes(report)[:2] == ["truncation", "input-rounding"]


def test_identical_units_get_no_cause(diff):
    a, b = normal(6, 5, 40)
    report = diff("cdna2.f16 mi250x.f16", a * np.float16(2**-13), b)
    assert (report["differ"], report["causes"]) == (0, [])
    assert report["worst"] is None and report["remedy"] is None


def test_the_sample_of_a_large_product_finds_one_bad_row(diff):
    a, b = (np.round(4 * x) for x in normal(200, 200, 128))
    a[137] *= np.float16(2**-20)
    report = diff("cdna2.f16 cdna1.f16", a, b)
    assert report["sample"]["rows"] < 200
    assert (causes(report), report["worst"]["row"]) == (["flush"], 137)


def test_same_bytes_in_the_other_encoding(diff):
    one = np.uint8([[0x38]])
    given = ["hopper.e4m3 cdna3.fp8_fp8", one, one, "--a-format", "e4m3", "--b-format", "e4m3"]
    report = diff(*given, "--same-bytes")
    assert (causes(report), report["worst"]["bits"]) == (["fp8-encoding"], ["3f800000", "3e800000"])
    assert report["remedy"]["convert_by_value"] and report["remedy"]["differ"] == 0

    report = diff(*given, observed=np.float32([[0.25]]), status=1)
    assert [it["matches_with_same_bytes"] for it in report["observed"]["units"]] == [False, True]


@pytest.mark.parametrize(
    "units, a, b",
    [
        ("cdna2.f16 hopper.f16", [2**-15, 2**-14], [1024, -256]),
        ("cdna2.bf16_1k cdna3.bf16", [2**-64], [2**-64]),
        ("hopper.f16.f16 hopper.f16", [512], [512]),
        ("hopper.e4m3 cdna3.fp8_fp8", [448], [1]),
    ],
)
def test_a_scale_cures_when_the_user_applies_it(diff, units, a, b):
    a, b, _ = dot(a, b)
    remedy = diff(units, a, b)["remedy"]
    report = diff(units, np.ldexp(a, remedy["a_shift"]), np.ldexp(b, remedy["b_shift"]))
    assert remedy["differ"] == report["differ"] == 0


def test_rounding_first_lessens_truncation(diff):
    report = diff("cdna3.xf32 cdna3.f32", *normal(8, 8, 64, np.float32))
    before, after = report["units"][0]["error"], report["remedy"]["errors"][0]
    assert report["remedy"]["round_first"] and after["relative_norm"] < before["relative_norm"] / 2


@pytest.mark.parametrize(
    "dtype, big", [(np.float32, 1), (np.float32, 2**60), (np.float64, 2**200)]
)
def test_errors_are_those_of_fractions(diff, dtype, big):
    """A chain of multiply-adds loses all that comes between a large term and its negative."""
    a, b = normal(4, 3, 150, dtype)
    a[:, 0], a[:, 140], b[140] = big, -big, b[0]
    digits = np.finfo(dtype).nmant

    def ulp(x):
        return Fraction(2) ** (math.frexp(x)[1] - 1 - digits)

    exact, errors = [], []
    for row in a.tolist():
        for col in b.T.tolist():
            terms, d = [Fraction(x) * Fraction(y) for x, y in zip(row, col)], 0
            for term in terms:
                d = round((d + term) / ulp(d + term)) * ulp(d + term)
            exact.append(sum(terms))
            errors.append(d - sum(terms))

    unit = "cdna3.f32" if dtype == np.float32 else "cdna3.f64"
    error = diff(f"{unit} {unit}", a, b)["units"][0]["error"]
    norm = math.sqrt(sum(e * e for e in errors) / sum(x * x for x in exact))
    worst = max(abs(e) / ulp(x) for e, x in zip(errors, exact))
    bias = sum(errors) / sum(map(ulp, exact))
    assert error["relative_norm"] == pytest.approx(norm, rel=1e-3, abs=0)
    assert error["worst_ulps"] == pytest.approx(float(worst), abs=2**-10, rel=1e-9)
    assert error["bias_ulps"] == pytest.approx(float(bias), abs=2**-10, rel=1e-9)


def test_special_values_are_counted_apart(mfmasim, arguments):
    words = arguments("hopper.f16.f16 cdna3.f16", [[np.nan], [512], [1]], [[512.0]])
    report = mfmasim.json(*words)
    error = report["units"][0]["error"]
    assert (report["differ"], report["both_nan"], report["no_exact_value"]) == (1, 1, 1)
    assert (error["nans"], error["infinities"], error["measured"]) == (1, 1, 1)
    assert error["relative_norm"] == 0
    assert "1 NaN and 1 infinite" in mfmasim(*words).stdout


def test_the_worst_element_replays(mfmasim, arguments):
    a, b = normal(5, 7, 21)
    text = mfmasim(*arguments("cdna3.f16 hopper.bf16", a, b, c=np.ones((5, 7)))).stdout
    prose, vectors = text.split("'mfmasim replay':\n")
    assert max(map(len, prose.splitlines())) <= 100
    assert mfmasim("replay", "--engine", "c", "-", stdin=vectors).stdout.endswith(
        "2 passed, 0 failed\n"
    )
    for row in vectors.splitlines()[1::2]:
        assert f"  {row.split()[-1]}  " in prose


@pytest.mark.parametrize(
    "seen, options, match",
    [
        (np.float32(1), [], "first"),
        (np.float32(1 + 2**-15), [], "second"),
        (np.float64(1.00003052), [], "second"),
        (np.float16(1), [], "both"),
        (np.float32(1), ["--observed-cast", "bf16"], "both"),
        (np.float32(1 + 2**-23), [], "neither"),
        (np.float32("nan"), [], "neither"),
    ],
)
def test_observed(diff, seen, options, match):
    given = ["cdna2.f16 hopper.f16", np.float16([[1, 2**-15]]), np.float16([[1], [1]]), *options]
    report = diff(*given, observed=[[seen]], status=int(match == "neither"))["observed"]
    assert report["match"] == match
    if seen == 1 + 2**-23:
        assert [it["distance"]["worst_ulps"] for it in report["units"]] == [1, 255]


def test_refusals(refused, arguments):
    given = ["cdna2.f16 hopper.f16", *normal(2, 3, 4)]
    assert "3x2" in refused(*arguments(*given, observed=np.ones((3, 2))))
    assert "fp8" in refused(*arguments(*given, "--same-bytes"))
    assert "need --observed" in refused(*arguments(*given, "--observed-cast", "f16"))
