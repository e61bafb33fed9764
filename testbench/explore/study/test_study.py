"""The options and outputs of `study`. Its figures are checked in testbench/explore/study."""

import csv
from xml.etree import ElementTree

import pytest

pytestmark = pytest.mark.sanitize

UNITS = ["cdna3.bf8_bf8", "hopper.e5m2", "blackwell.f16,round=rne"]
STUDY = ["study", "multiword", *UNITS, "--max-words", 1]  # later runs are far along the stream


def test_csv_and_json_agree(mfmasim, tmp_path):
    report = mfmasim.json(*STUDY, "--max-n", 33, "--csv", tmp_path / "e.csv")
    header, *rows = csv.reader((tmp_path / "e.csv").read_text().splitlines())
    assert header == ["unit", "words", "n", "error"]
    assert [row[:3] for row in rows] == [[u, "1", n] for u in UNITS for n in ("10", "18", "33")]
    assert [row[3] for row in rows] == [f"{row['error']:e}" for row in report["rows"]]


def test_threads_change_nothing(mfmasim):
    one, two = (mfmasim.json(*STUDY, "--max-n", 1300, "--threads", count) for count in (1, 2))
    assert one == two


@pytest.mark.parametrize("max_n", [10, 100])
def test_plot_names_vendors_and_units(mfmasim, tmp_path, max_n):
    path = tmp_path / "it's a plot.svg"
    result = mfmasim(*STUDY, "--max-n", max_n, "--plot", path, env={"TMPDIR": str(tmp_path)})
    assert (result.returncode, result.stderr) == (0, "")
    text = "".join(ElementTree.parse(path).getroot().itertext())
    assert all(name in text for name in ["AMD", "NVIDIA", *UNITS])
    assert list(tmp_path.iterdir()) == [path]


def test_missing_gnuplot_is_named_with_its_package(refused, tmp_path):
    message = refused(*STUDY, "--plot", tmp_path / "e.svg", env={"PATH": str(tmp_path)})
    assert "install the package gnuplot-nox" in message


@pytest.mark.parametrize(
    "line, cause",
    [
        ("multiword", "an argument is missing"),
        ("multiword cdna3.f16 --quick", "for the study accumulators"),
        ("accumulators cdna3.f16", "takes no unit"),
        ("accumulators --quick --svg nowhere/p.svg", "nowhere/p.svg"),
        ("multiwrod cdna3.f16", "multiword"),
        ("multiword cdna3.fp8_bf8", "multiplies fp8 by bf8"),
        ("multiword cdna3.i8", "needs two inputs of f16"),
        ("multiword cdna3.f16 --max-n 9", "--max-n takes a whole number from 10"),
        ("multiword cdna3.f16 --plot e.png", "ends in .svg"),
        ("multiword cdna3.f16 --csv nowhere/e.csv", "nowhere/e.csv"),
        ("multiword cdna3.f16 --csv - --json", "give --csv a file"),
    ],
)
def test_bad_usage_is_named(refused, line, cause, tmp_path):
    assert cause in refused("study", *line.split(), cwd=tmp_path)
    assert not list(tmp_path.iterdir())
