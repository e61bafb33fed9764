"""`study multiword` against the table that Khattak and Mikaitis published."""

import csv

import pytest

OPTIONS = {
    "split-nearest": ("--split", "rne", "--max-words", 1, "--max-n", 10),
    "late-stream": ("--skip-runs", 3),
}
TOLERANCES = {"off-0.001%": 1e-5, "off-0.1%": 2e-3}


def key(row):
    return row["unit"], row["words"], row["n"]


@pytest.mark.parametrize(
    "max_n, count", [(1000, 384), pytest.param(10**6, 960, marks=pytest.mark.soak)]
)
def test_published_errors_are_reproduced(mfmasim, shared, max_n, count):
    with open(shared / "multiword" / "expected.csv") as table:
        rows = [row for row in csv.DictReader(table) if int(row["n"]) <= max_n]
    assert len(rows) == count

    groups = {}
    for row in rows:
        groups.setdefault(OPTIONS.get(row["note"], ()), []).append(row)
    for options, group in groups.items():
        units = dict.fromkeys(row["unit"] for row in group)
        limit = () if "--max-n" in options else ("--max-n", max_n)
        result = mfmasim("study", "multiword", *units, *limit, *options)
        assert result.returncode == 0, result.stderr
        got = {key(row): float(row["error"]) for row in csv.DictReader(result.stdout.splitlines())}
        for row in group:
            tolerance = TOLERANCES.get(row["note"], 1e-6)
            assert got[key(row)] == pytest.approx(float(row["error"]), rel=tolerance, abs=0), row
