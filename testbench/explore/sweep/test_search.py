"""The search, and the costs beyond area, with the real tools on tiny units."""

import csv

import pytest

TINY = "cdna3.f16,family=fused,a=ieee-e2m1,b=ieee-e2m1,block=1"
DATA = "--no-landmarks --workload normal --k 8 --samples 256".split()
FEW = "sweep", f"{TINY},out=ieee-e4m4", "--vary", "align_bits=3..8", *DATA
MANY = "out=ieee-e4m2..4 align_bits=3..8 round=rz,rne,rna align_round=rz,rne".split()


def rms(point):
    return point["errors"]["normal"]["rms"]


def test_only_the_narrowest_within_the_budget_is_priced(mfmasim):
    points = mfmasim.json(*FEW)["points"]
    search = *FEW, "--max-rms", 1e5, "--minimise", "area"
    report = mfmasim.json(*search)
    assert [point["unit"] for point in report["points"] if point["area"]] == [points[1]["unit"]]
    assert report["search"]["within_budget"] == sum(rms(p) <= 1e5 for p in points) == 5
    assert mfmasim(*search).stdout.splitlines()[-1] == points[1]["unit"] == report["search"]["best"]


def test_ranks_find_the_same_winner(mfmasim, mpirun):
    search = *FEW, "--max-rms", 1e5
    spread = mpirun(2, *search)
    assert (spread.returncode, spread.stdout) == (0, mfmasim(*search).stdout)


def test_a_budget_that_nothing_meets_names_the_nearest(mfmasim):
    result = mfmasim(*"sweep cdna3.f16 --vary align_bits=9,12 --max-rms 1 --samples 16".split())
    assert result.returncode == 1  # though a landmark is nearer
    assert "within --max-rms 1; the nearest is cdna3.f16,align_bits=12," in result.stderr


def test_depth_and_energy_are_those_of_synth_and_decide_the_front(mfmasim, tmp_path):
    unit = f"{TINY},out=ieee-e4m4,align_bits=4,round=sr,random_bits=2"
    line = "--stages 1,4 --energy --minimise delay --csv t.csv --html r.html".split()
    shallow, deep = mfmasim.json("sweep", unit, *line, *DATA, cwd=tmp_path)["points"]
    alone = mfmasim.json("synth", unit, "--stages", 4)
    assert (deep["stages"], deep["area"]) == (4, alone["area"]) and deep["random_area"] > 0
    assert deep["throughput_per_area"] == pytest.approx(1e9 / deep["delay_ns"] / deep["area"])
    assert 0 < shallow["energy_pj_per_multiply_add"] != deep["energy_pj_per_multiply_add"]
    assert shallow["area"] < deep["area"]
    rows = csv.DictReader((tmp_path / "t.csv").read_text().splitlines())
    assert [(row["stages"], row["pareto"]) for row in rows] == [("1", "0"), ("4", "1")]
    assert "delay (ns)" in (tmp_path / "r.html").read_text()


@pytest.mark.soak
@pytest.mark.parametrize("cost", ["area", "area_delay"])
def test_search_nears_the_winner_of_pricing_all_with_a_quarter_of_the_syntheses(mfmasim, cost):
    sweep = "sweep", TINY, "--vary", *MANY, *DATA, "--minimise", cost
    budget = 3.2e5
    found = mfmasim.json(*sweep, "--max-rms", budget)
    everything = mfmasim.json(*sweep)["points"]
    standing = {point["unit"]: point[cost] for point in everything if rms(point) <= budget}
    assert len(everything) >= 100 and len(everything) / 2 < len(standing) < len(everything)
    assert standing[found["search"]["best"]] <= 1.02 * min(standing.values())
    assert sum(point["area"] is not None for point in found["points"]) <= len(everything) / 4
