"""`sweep` without synthesis: its points, figures, outputs and refusals."""

import csv
import math
import random
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest

pytestmark = pytest.mark.sanitize

SMALL = ["--samples", 64, "--k", 32]


@pytest.fixture
def sweep(mfmasim, tmp_path):
    """Runs a sweep with an empty cache of its own, and returns its JSON."""
    env = {"MFMASIM_CACHE": str(tmp_path / "cache")}
    return lambda line, *more: mfmasim.json("sweep", *line.split(), *more, env=env, cwd=tmp_path)


def names(report):
    return [point["unit"] for point in report["points"]]


def errors(report, workload):
    return [point["errors"][workload] for point in report["points"]]


def save(path, rows):
    path.write_text("".join(",".join(map(repr, row)) + "\n" for row in rows))


def nearest(value, bits):
    """Rounds a fraction to nearest-even, with no bounds on the exponent."""
    exp = value.numerator.bit_length() - value.denominator.bit_length()
    exp -= abs(value) < Fraction(2) ** exp
    step = Fraction(2) ** (exp - bits)
    return round(value / step) * step


@pytest.mark.parametrize(
    "unit, input_bits, out_bits",
    [
        ("cdna3.f16,align_bits=20", 10, 23),
        ("hopper.bf16", 7, 23),
        ("ampere.tf32", 10, 23),
        ("cdna3.f16,out=ieee-e8m32", 10, 32),
        ("cdna2.f64", 52, 52),
        ("cdna3.f16,acc=bf16,promote=16", 10, 23),
    ],
)
def test_figures_match_rational_arithmetic(mfmasim, sweep, tmp_path, unit, input_bits, out_bits):
    draw = random.Random(1)
    a, b, c = (
        [[draw.choice((-1, 1)) * 2 ** draw.uniform(-6, 4) for _ in range(n)] for _ in range(m)]
        for m, n in ((5, 21), (21, 6), (5, 6))
    )
    for name, matrix in zip("abc", (a, b, c)):
        save(tmp_path / f"{name}.csv", matrix)
    line = f"gemm {unit} a.csv b.csv --c c.csv --input-round rne -o d.csv"
    assert mfmasim(*line.split(), cwd=tmp_path).returncode == 0
    found, inward, total, correct = [], [], [], 0
    for i, row in enumerate(csv.reader((tmp_path / "d.csv").read_text().splitlines())):
        for j, text in enumerate(row):
            terms = [nearest(Fraction(c[i][j]), out_bits)] + [
                nearest(Fraction(x), input_bits) * nearest(Fraction(y[j]), input_bits)
                for x, y in zip(a[i], b)
            ]
            result = nearest(Fraction(text), out_bits)
            found.append(float((result - sum(terms)) / sum(map(abs, terms)) * 2**24))
            inward.append(-found[-1] if sum(terms) > 0 else found[-1])
            raw = [Fraction(c[i][j])] + [Fraction(x) * Fraction(y[j]) for x, y in zip(a[i], b)]
            total.append(float((result - sum(raw)) / sum(map(abs, raw)) * 2**24))
            correct += result == nearest(sum(terms), out_bits)
    expected = {
        "rms": math.sqrt(sum(error**2 for error in found) / 30),
        "worst": max(map(abs, found)),
        "bias": sum(found) / 30,
        "toward_zero": sum(inward) / 30,
        "total_rms": math.sqrt(sum(error**2 for error in total) / 30),
        "correct": correct / 30,
    }
    report = sweep(f"{unit} --a a.csv --b b.csv --c c.csv --no-landmarks")
    assert report["workloads"] == {"tensors": {"k": 21, "samples": 30}}
    assert errors(report, "tensors") == [pytest.approx(expected, rel=1e-9, abs=0)]


def test_a_tie_is_broken_by_a_term_too_small_for_a_double(sweep, tmp_path):
    save(tmp_path / "a.csv", [[1.0, 2.0**-24, 2.0**-100]])
    save(tmp_path / "b.csv", [[1.0]] * 3)
    report = sweep("cdna1.bf16 --vary block=2,4 --a a.csv --b b.csv --no-landmarks")
    assert [row["correct"] for row in errors(report, "tensors")] == [0, 1]


def test_one_exact_block_is_always_correctly_rounded(sweep):
    (point,) = sweep("cdna1.f16,block=32 --no-landmarks", *SMALL)["points"]
    assert [row["correct"] for row in point["errors"].values()] == [1] * 4
    assert all(0 < row["worst"] <= 1 for row in point["errors"].values())


def test_a_wider_accumulator_shows_its_gain(sweep):
    report = sweep("cdna1.f16 --vary out=f32,ieee-e8m27 --no-landmarks --samples 1024 --k 64")
    narrow, wide = errors(report, "positive")
    assert 12 < narrow["rms"] / wide["rms"] < 20


def test_normal_data_hides_the_bias_of_truncation(sweep):
    report = sweep("hopper.f16 --no-landmarks --samples 1024 --k 64")
    (normal,), (positive,) = errors(report, "normal"), errors(report, "positive")
    assert abs(normal["bias"]) < 0.15 * normal["rms"] and positive["bias"] < -0.9 * positive["rms"]
    assert normal["toward_zero"] > 0.5 * normal["rms"]


def test_kulisch_is_correctly_rounded_on_long_rows(sweep):
    (point,) = sweep("cdna3.f16,family=fixed --no-landmarks --samples 16 --k 3000")["points"]
    assert [row["correct"] for row in point["errors"].values()] == [1] * 4


@pytest.mark.parametrize("values", ["ieee-e8m9..ieee-e8m13:2", "ieee-e8m9..13:2"])
def test_a_range_of_formats_counts_fraction_bits(sweep, values):
    report = sweep(f"cdna3.f16 --vary acc={values} --no-landmarks", *SMALL)
    assert names(report) == [f"cdna3.f16,acc=ieee-e8m{bits}" for bits in (9, 11, 13)]


def test_a_list_of_ks_gives_what_each_gives_alone(sweep, tmp_path):
    line = "hopper.f16 --no-landmarks --samples 64 --workload normal,positive --k"
    report = sweep(line, "128,8,128", "--csv", "t.csv", "--svg", "p.svg")
    assert list(report["workloads"]) == ["normal@8", "normal@128", "positive@8", "positive@128"]
    for k in 8, 128:
        assert errors(report, f"positive@{k}") == errors(sweep(line, k), "positive")
    rows = csv.DictReader((tmp_path / "t.csv").read_text().splitlines())
    assert [f"{row['workload']}@{row['k']}" for row in rows] == list(report["workloads"])


def test_cancellation_leaves_few_results_correct(sweep):
    report = sweep("cdna1.f16 --no-landmarks --samples 1024 --k 64")
    assert 10 * errors(report, "cancel")[0]["correct"] < errors(report, "normal")[0]["correct"]


def test_overflow_has_no_finite_error(sweep):
    report = sweep("cdna1.f16,out=ieee-e2m5 --no-landmarks --workload positive --svg p.svg", *SMALL)
    assert errors(report, "positive")[0]["rms"] is None


def test_a_family_passes_over_the_keys_that_it_lacks(sweep):
    line = "cdna3.f16,groups=2 --vary merge_round=RD,rz --vary family=late,exact --no-landmarks"
    report = sweep(line, *SMALL)
    assert names(report) == [
        "cdna3.f16,groups=2",
        "cdna3.f16,family=exact",
        "cdna3.f16,groups=2,merge_round=rz",
    ]
    assert report["illegal"] == []


def test_illegal_points_are_reported_and_the_rest_go_on(sweep):
    report = sweep("cdna2.f16 --vary block=2..4,99 --no-landmarks", *SMALL)
    assert names(report) == ["cdna2.f16,block=2", "cdna2.f16"]
    odd, large = report["illegal"]
    assert "a power of two, not 3" in odd and "from 1 to 64, not '99'" in large


def test_each_real_design_of_the_same_formats_is_a_landmark_once(sweep):
    points = sweep("cdna3.bf16 --vary align_bits=20..24:4", *SMALL)["points"]
    assert [point["unit"] for point in points if point["landmark"]] == [
        f"{name}.bf16{ending}"
        for name, ending in zip("cdna1 cdna2 cdna2 ampere hopper".split(), ["", "", "_1k", "", ""])
    ]


def test_the_cache_gives_nothing_stale(sweep, tmp_path):
    line = "cdna3.f16,a=ieee-e3m9 --no-landmarks"
    changes = ["", "--seed 2", "--input-round rz", "--vary flush=1"]
    runs = [f"--k 32 --samples 64 {change}" for change in changes]
    runs += ["--k 33 --samples 64", "--k 32 --samples 81"]
    seen = [errors(sweep(f"{line} {run}"), "normal")[0]["rms"] for run in runs]
    for value in (0.1, 0.3):
        save(tmp_path / "a.csv", [[value, 1e-3, 9.7]])
        report = sweep(f"{line} --a a.csv --b a.csv --transpose-b")
        seen.append(errors(report, "tensors")[0]["rms"])
    assert len(set(seen)) == len(seen)


def test_all_outputs_agree(mfmasim, sweep, tmp_path):
    line = "cdna3.f16 --vary align_bits=20,24 --vary round=rz,rne --workload normal,wide"
    page = tmp_path / "<b>it's.html"
    report = sweep(f"{line} --csv t.csv --svg p.svg", *SMALL, "--html", page.name)
    rows = list(csv.DictReader((tmp_path / "t.csv").read_text().splitlines()))
    columns = "unit landmark align_bits round workload k rms worst bias correct"
    assert list(rows[0]) == [*columns.split(), "total_rms", "toward_zero"]
    assert [(row["unit"], row["workload"], float(row["bias"])) for row in rows] == [
        (point["unit"], workload, figures["bias"])
        for point in report["points"]
        for workload, figures in point["errors"].items()
    ]
    plot = "".join(ElementTree.parse(tmp_path / "p.svg").getroot().itertext())
    assert all(word in plot for word in ("align_bits", "round=rz", "hopper.f16", "wide"))

    html = page.read_text()
    assert html.count("<svg") == 4 and html.count("<tr") == len(rows) + 2
    assert "<b>it" not in html and "<script" not in html
    assert not re.search(r"""(src|href)=["'][^#]""", html)
    table = mfmasim("sweep", *line.split(), *SMALL).stdout
    for row in rows:
        shown = f"{float(row['rms']):#.3g}"
        assert f"<td>{shown}</td>" in html and re.search(rf"{row['unit']} +{shown} ", table)


@pytest.mark.parametrize(
    "line, cause",
    [
        ("cdna3.f17", "unknown unit"),
        ("cdna3.f16 --vary align_bit=3", "did you mean 'align_bits'"),
        ("cdna3.f16 --vary block", "expected KEY=VALUES"),
        ("cdna3.f16 --vary block=", "has no values"),
        ("cdna3.f16 --vary block=8..2", "rising"),
        ("cdna3.f16 --vary block=2..8:0", "LOW..HIGH:STEP"),
        ("cdna3.f16 --vary block=2,round=rz", "a --vary of its own"),
        ("cdna3.f16 --vary block=2 --vary block=4", "varied twice"),
        ("cdna3.f16 --vary round=r'z", "no value of any key"),
        ("cdna3.f16 --vary round=up", "no point of the sweep is legal"),
        ("cdna1.f16 --vary align_bits=20", "no unit of this sweep has the key"),
        ("cdna3.f16 --vary block=1..999999999", "at most 10000 points"),
        ("cdna3.f16 --vary block=1..64 --vary c_bits=1..56 --vary sum_bits=1..9", "at most 10000"),
        ("cdna3.f16 --k 65536 --samples 1e6", "lower --samples or --k"),
        ("cdna3.f16 --k 1,2,3,4,5,6,7,8,9", "at most 8 values"),
        ("cdna3.f16 --k ,", "--k needs a number"),
        ("cdna3.f16 --vary acc=ieee-e8m7..ieee-e5m9", "ieee-e8m7..15"),
        ("cdna3.f16 --stages 0", "a depth is from 1"),
        ("cdna3.f16 --stages 3 --synth ecp5", "need --synth asic"),
        ("cdna3.f16 --minimise delay --synth ecp5", "no delay"),
        ("cdna3.f16 --minimise power", "energy"),
        ("cdna3.f16 --max-rms -1", "from 0 up"),
        ("cdna3.f16 --max-rms 1x", "from 0 up"),
        ("cdna3.f16 --workload gauss", "normal"),
        ("cdna3.f16 --a a.csv", "go together"),
        ("cdna3.f16 --transpose-b", "need --a and --b"),
        ("cdna3.f16 --a a.csv --b a.csv", "A[1][0] is inf"),
        ("cdna3.f16 --a a.csv --b a.csv --k 3", "only 2 columns"),
        ("cdna3.f16 --liberty x.lib", "need --synth"),
        ("cdna3.f16 --synth fpga", "asic"),
        ("cdna3.f16 --json --svg -", "standard output"),
        ("cdna3.f16 --html t.csv", "two outputs"),
        ("cdna3.f16 --html absent/r.html", "absent/r.html"),
    ],
)
def test_bad_request_is_named_and_leaves_no_file(refused, tmp_path, line, cause):
    save(tmp_path / "a.csv", [[1, 2], [math.inf, 4]])
    assert cause in refused("sweep", *line.split(), "--csv", "t.csv", cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["a.csv"]


def test_a_missing_gnuplot_is_named(refused, tmp_path):
    message = refused("sweep", "cdna3.f16", "--html", tmp_path / "r.html", env={"PATH": "/absent"})
    assert "gnuplot-nox" in message


def test_one_vary_may_be_followed_by_several_keys(sweep):
    line = "cdna3.f16,block=4 --vary align_bits=20,21 {} round=rz,rd --no-landmarks"
    short, long = (names(sweep(line.format(word), *SMALL)) for word in ("", "--vary"))
    assert short == long and len(long) == 4


@pytest.mark.parametrize(
    "value, counts",
    [(1e-30, (0, 0, 4)), (1e30, (0, 4, 0)), (0.1, (4, 0, 0)), (65505.0, (4, 0, 0))],
    ids=["vanished", "clamped", "rounded", "rounded to the largest"],
)
def test_changed_inputs_are_reported_as_by_gemm(mfmasim, tmp_path, value, counts):
    save(tmp_path / "a.csv", [[value, value], [value, value]])
    save(tmp_path / "b.csv", [[1.0, 1.0], [1.0, 1.0]])
    options = {"cwd": tmp_path, "env": {"MFMASIM_CACHE": str(tmp_path / "cache")}}
    line = "sweep cdna3.f16 --vary align_bits=23,24 --no-landmarks --a a.csv --b b.csv".split()
    warning = "A as f16: of 4 elements, {} rounded, {} overflowed and {} vanished".format(*counts)
    assert warning in mfmasim(*"gemm cdna3.f16 a.csv b.csv -o -".split(), **options).stderr

    result = mfmasim(*line, "--html", "r.html", **options)
    assert result.stderr.count("warning") == 1 and f"tensors: {warning}" in result.stderr
    assert warning in (tmp_path / "r.html").read_text()
    for point in mfmasim.json(*line, **options)["points"]:  # now from the cache
        found = {name: tuple(x.values()) for name, x in point["conversions"]["tensors"].items()}
        assert found == {"a": counts, "b": (0, 0, 0), "c": (0, 0, 0)}


def test_generated_inputs_draw_a_warning_only_if_some_are_lost(mfmasim):
    assert "warning" not in mfmasim("sweep", "cdna3.bf16", *SMALL).stderr
    narrow = mfmasim("sweep", "cdna3.f16,a=ieee-e3m2", "--workload", "wide", *SMALL)
    assert re.search(r"wide: A as ieee-e3m2: .* and [1-9]\d* vanished", narrow.stderr)
