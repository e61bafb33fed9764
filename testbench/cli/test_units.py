"""mfmasim units."""

import pytest

pytestmark = pytest.mark.sanitize


def test_table_and_json_list_the_same_48_presets(mfmasim):
    table = [line.split() for line in mfmasim("units").stdout.splitlines()[1:]]
    assert [row[0] for row in table] == [unit["unit"] for unit in mfmasim.json("units")["units"]]
    assert len(table) == 48
    assert ["cdna3.f16", "late", "f16", "f16", "f32", "8", "6", "silicon"] in table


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
    )


def test_variation_claims_no_hardware_evidence(mfmasim):
    lines = mfmasim("units", "cdna3.f16,align_bits=30").stdout.splitlines()
    shown = dict(line.split(maxsplit=1) for line in lines)
    assert (shown["align_bits"], shown["evidence"]) == ("30", "spec")
