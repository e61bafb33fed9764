"""mfmasim units."""

import itertools
import re

import pytest

pytestmark = pytest.mark.sanitize


NARROW = ["e4m3", "e5m2", "e2m3", "e3m2", "e2m1"]


def test_table_is_a_short_list_of_the_presets_in_json(mfmasim):
    text, notes = mfmasim("units").stdout.split("\n\n")
    table = [line.split() for line in text.splitlines()[1:]]
    units = mfmasim.json("units")["units"]
    assert [row[0] for row in table] == [unit["unit"] for unit in units if unit["listed"]]
    assert (len(table), len(units)) == (60, 186)
    assert ["cdna3.f16", "late", "f16", "f16", "f32", "8", "6", "silicon"] in table
    assert {row[0] for row in table if row[-1] == "thin"} == {
        unit["unit"] for unit in units if unit["listed"] and "caveat" in unit
    }
    assert "cdna4.A_B" in notes and "one source and 25 captured results" in notes


def test_every_pair_of_narrow_formats_has_its_units(mfmasim):
    units = {unit["unit"]: unit["parameters"] for unit in mfmasim.json("units")["units"]}
    endings = {"cdna4": ["", ".mx"], "blackwell": ["", ".mx", ".f16"]}
    for a, b, chip in itertools.product(NARROW, NARROW, endings):
        for ending in endings[chip]:
            unit = units[f"{chip}.{a}_{b}{ending}"]
            assert (unit["a"], unit["b"]) == (a, b)
            assert unit["out"] == ("f16" if ending == ".f16" else "f32")
            assert unit["scale_block"] == (32 if ending == ".mx" else None)
            assert unit["block"] == (16 if chip == "cdna4" and {a, b} & {"e4m3", "e5m2"} else 32)


@pytest.mark.parametrize(
    "typed, name, evidence, caveat",
    [
        ("cdna4.e4m3", "cdna4.e4m3_e4m3", "silicon", "one source and 25 captured results"),
        ("MI355X.e2m1.mx", "cdna4.e2m1_e2m1.mx", "silicon", "its scaling on one"),
        ("gfx950.e3m2", "cdna4.e3m2_e3m2", "model", "one source"),
        ("b200.e5m2.f16", "blackwell.e5m2_e5m2.f16", "model", "27 captured results"),
        ("h100_sync.e4m3.f16", "hopper_sync.e4m3.f16", "silicon", "assumed"),
    ],
)
def test_thin_evidence_is_said(mfmasim, typed, name, evidence, caveat):
    unit = mfmasim.json("units", typed)
    assert (unit["unit"], unit["evidence"]) == (name, evidence)
    assert caveat in unit["caveat"] and unit["caveat"] in mfmasim("units", typed).stdout


@pytest.mark.parametrize(
    "name, chip",
    [
        ("mi355x.xf32", "cdna4"),
        ("mi355x.fp8_fp8", "cdna4"),
        ("mi300x.e2m1.mx", "cdna3"),
        ("a100.e4m3", "ampere"),
        ("b200.i8", "blackwell"),
        *((f"{x}.f16", None) for x in "mi325x mi300c cdna5 rdna3 b100 b300 l4 l40".split()),
    ],
)
def test_what_is_not_modelled_gets_no_other_chips_name(mfmasim, name, chip):
    result = mfmasim("units", name)
    _, said, rest = result.stderr.partition("it is not modelled")
    assert result.returncode == 2 and said
    assert set(re.findall(r" ([a-z0-9]+)(?:_sync)?\.\w", rest)) == ({chip} if chip else set())


@pytest.mark.parametrize(
    "typed, meant", [("mi355.f16", "mi355x.f16"), ("cdan4.e4m3_e2m1", "cdna4.e4m3_e2m1")]
)
def test_a_slip_gets_the_same_chips_name(mfmasim, typed, meant):
    assert f"did you mean '{meant}'?" in mfmasim("units", typed).stderr


def test_unit_shows_its_parameters_stages_and_evidence(mfmasim):
    unit = mfmasim.json("units", "MI250X.F16")
    assert (unit["unit"], unit["latency"], unit["evidence"]) == ("cdna2.f16", 8, "published")
    assert unit["stages"] == "multiply round0 add1 round1 add2 round2 join round".split()
    assert unit["parameters"] == dict(
        family="pairwise",
        a="f16",
        b="f16",
        out="f32",
        block=4,
        round="rne",
        out_bits=None,
        flush=1,
        saturate=0,
        nan="amd",
        ieee=0,
        acc=None,
        promote=None,
        promote_round="rne",
        random_bits=8,
        seed=0,
        order="rising",
    )


def test_variation_claims_no_hardware_evidence(mfmasim):
    lines = mfmasim("units", "cdna3.f16,align_bits=30").stdout.splitlines()
    shown = dict(line.split(maxsplit=1) for line in lines)
    assert (shown["align_bits"], shown["evidence"]) == ("30", "spec")
