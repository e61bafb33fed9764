"""Every drawn mutant of the arithmetic is killed, or survivors.txt says why it cannot be."""

import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import c_trial
import mutation
import pytest
import rtl_trial

DRAWN = {"c": 220, "rtl": 100}
SAMPLE = {"c": 12, "rtl": 3}


def read_survivors():
    """From each mutant's key to its verdict, `equivalent` or `open`."""
    entries = Path(__file__).with_name("survivors.txt").read_text().strip().split("\n\n")[1:]
    pairs = (entry.rsplit("\n", 1) for entry in entries)
    return {key: reason.split(":")[0] for key, reason in pairs}


SURVIVORS = read_survivors()
MUTANTS = {language: mutation.shuffled(language) for language in DRAWN}


@pytest.fixture(scope="module")
def fate(mfmasim, tmp_path_factory):
    trial = c_trial.Trial(mfmasim.path.parent, tmp_path_factory.mktemp("witness"))
    return {"c": trial.fate, "rtl": partial(rtl_trial.fate, mfmasim.path)}


def test_each_listed_survivor_is_a_mutant_of_the_present_source():
    keys = {mutant.key for mutants in MUTANTS.values() for mutant in mutants}
    assert [key for key in SURVIVORS if key not in keys] == []
    assert set(SURVIVORS.values()) <= {"equivalent", "open"}


@pytest.mark.parametrize("language, name", [("c", "round.c"), ("rtl", "integer.sv")])
def test_no_change_survives_and_nonsense_is_stillborn(fate, language, name):
    mutant = next(mutant for mutant in MUTANTS[language] if mutant.path.endswith(name))
    assert fate[language](replace(mutant, after=mutant.before)) == "survived"
    assert fate[language](replace(mutant, after="} ) ?")) == "stillborn"


@pytest.mark.parametrize("language", DRAWN)
def test_a_sample_is_killed(fate, language):
    unlisted = [mutant for mutant in MUTANTS[language] if mutant.key not in SURVIVORS]
    fates = {mutant.key: fate[language](mutant) for mutant in unlisted[: SAMPLE[language]]}
    assert [key for key in fates if fates[key] == "survived"] == []
    assert "killed" in fates.values()


@pytest.mark.soak
def test_the_unchanged_rtl_passes_on_every_unit(mfmasim):
    for unit in sorted({unit for units in rtl_trial.UNITS.values() for unit in units}):
        assert rtl_trial.cosim(mfmasim.path, mutation.ROOT / "rtl", unit) == "survived", unit


@pytest.mark.soak
def test_all_are_killed_or_equivalent(fate):
    fates = {}
    for language, count in DRAWN.items():
        drawn = MUTANTS[language][:count]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            fates.update(zip((mutant.key for mutant in drawn), pool.map(fate[language], drawn)))
        print(language, dict(Counter(SURVIVORS.get(m.key, fates[m.key]) for m in drawn)))

    survived = {key for key in fates if fates[key] == "survived"}
    surprises = survived ^ (SURVIVORS.keys() & fates.keys())
    assert not surprises, "\n\n".join(f"{fates[key]}: {key}" for key in sorted(surprises))
    assert sum(each != "stillborn" for each in fates.values()) >= 300
    still_open = [key for key in survived if SURVIVORS[key] == "open"]
    if still_open:
        pytest.xfail(f"{len(still_open)} survivors are neither killed nor shown to be equivalent")
