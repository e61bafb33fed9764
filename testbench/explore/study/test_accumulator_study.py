"""The accumulator study: its findings on error, its page, and what it calls a win."""

import subprocess

import pytest
from checkout import ROOT

QUICK = "study", "accumulators", "--quick"


@pytest.fixture(scope="module")
def report(mfmasim):
    return mfmasim.json(*QUICK)


@pytest.mark.parametrize(
    "design, against, data, low, high",
    [
        ("CDNA3", "Wide-unstored", "normal data", 6.5, 7.5),
        ("CDNA3", "Wide-unstored", "positive data", 50, 56),
        ("CDNA3", "Wide", "normal data", 3.3, 3.7),
        ("CDNA3", "Wide", "positive data", 2.8, 3.2),
        ("Hopper-16", "Hopper-16-rne", "normal data", 2.7, 3.3),
        ("CDNA2", "CDNA2-unflushed", "normal data", 3, 5),
        ("Narrow", "Stochastic", "normal data", 0.6, 0.8),  # twice the variance
        ("Narrow", "Stochastic", "long sums", 5, 100),
    ],
)
def test_error_findings(report, design, against, data, low, high):
    found = {(x["design"], x["against"], x["in"]): x for x in report["errors"]["comparisons"]}
    claim = found[design, against, data]
    assert low < claim["ratio"] < high and not claim["level"]


def test_the_page_holds_what_the_command_prints(mfmasim, tmp_path):
    result = mfmasim(*QUICK, "--svg", tmp_path / "p.svg")
    assert result.returncode == 0 and "Kulisch" in (tmp_path / "p.svg").read_text()
    assert "CDNA1 and CDNA3 are level" in result.stdout
    assert result.stdout in (ROOT / "docs" / "tradeoffs.md").read_text()


@pytest.mark.parametrize(
    "promoted, twin, verdict",
    [
        (4.05, 5.0, "In area, Window is level with Promoted: there is no winner."),
        (4.2, 5.0, "In area, Window wins."),
        (4.2, 5.2, "In area, Window is level with Promoted: there is no winner."),
    ],
    ids=["inside the usual noise", "outside it", "inside the measured noise"],
)
def test_no_difference_inside_the_noise_is_a_win(mfmasim, promoted, twin, verdict):
    areas = 9, 8, 5, 5.05, 7, 4, 6, promoted, 6, 3, 3.03, twin
    tool = mfmasim.path.parent / "made_up_prices"
    text = subprocess.check_output([tool, "study", *map(str, areas)], text=True)
    assert verdict in text and "Hopper-16 and CDNA3-16 are level in area." in text
    assert "CDNA3 has 1.67 times the area of CDNA3-16." in text
