"""`mfmasim synth UNIT+UNIT`: one datapath for several formats."""

import pytest
from test_pricing import TINY

OTHER = TINY + ",a=e4m3,b=e2m3,block=1"


def test_a_shared_unit_costs_less_than_the_sum_of_its_members(mfmasim):
    report = mfmasim.json("synth", f"{TINY}+{OTHER}")
    areas = [mfmasim.json("synth", name)["area"] for name in (TINY, OTHER)]
    assert [unit["area"] for unit in report["separate"]] == areas
    assert report["separate_area"] == pytest.approx(sum(areas))
    assert max(areas) < report["area"] < sum(areas)
    text = mfmasim("synth", report["unit"]).stdout
    assert f"{report['area'] / sum(areas):.2f} of the sum" in text


@pytest.mark.parametrize(
    "arguments, complaint",
    [
        (["cdna3.f16+cdna3.fp8_fp8"], "differ in groups"),
        (["cdna3.i8+cdna1.i8"], "cannot share"),
        (["cdna3.f16+cdna3.f16,promote=8"], "cannot share"),
        (["cdna4.e4m3.mx+cdna4.e5m2.mx"], "cannot share"),
        (["cdna4.e4m3+cdna4.e5m2,block=8"], "blocks must be equal"),
        (["cdna3.f16+"], "each side"),
        (["+".join(["cdna3.f16"] * 33)], "at most 32"),
        (["cdna3.f16+cdna3.bf16", "--energy"], "takes only"),
    ],
)
def test_what_cannot_be_shared_is_refused(mfmasim, arguments, complaint):
    result = mfmasim("synth", *arguments)
    assert result.returncode == 2 and complaint in result.stderr, result.stderr


@pytest.mark.soak
def test_cdna3s_banks_take_at_most_six_tenths_of_the_ten_separate_units(mfmasim):
    banks = ["f16 bf16 xf32", "fp8_fp8 fp8_bf8 bf8_fp8 bf8_bf8", "f32", "f64", "i8"]
    reports = [mfmasim.json("synth", "+".join(f"cdna3.{x}" for x in b.split())) for b in banks]
    separate = sum(report.get("separate_area", report["area"]) for report in reports)
    assert sum(report["area"] for report in reports) <= 0.6 * separate
