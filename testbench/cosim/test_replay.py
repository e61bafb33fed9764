"""Hardware captures and other people's vectors, through C and RTL together."""


import pytest
from checkout import TESTBENCH

BUILT_IN = TESTBENCH / "vectors"


def count_rows(folder):
    """Without the program's reader: lines of four fields, and lines of capture results."""
    vectors = (line for path in folder.rglob("*.vec") for line in path.read_text().splitlines())
    rows = sum(line.partition("#")[0].count("|") == 3 for line in vectors)
    return rows + sum(len(path.read_text().split()) for path in folder.rglob("d_*.txt"))


@pytest.mark.parametrize("name", ["silicon", "published", "model", "spec", "upstream-layout"])
@pytest.mark.parametrize("engine", ["lockstep", "fast"])
def test_every_shared_row_passes(mfmasim, shared, name, engine):
    folder = shared / "vectors" / name
    report = mfmasim.json("replay", folder, "--engine", engine)
    assert (report["passed"], report["failed"]) == (count_rows(folder), 0)


@pytest.mark.parametrize("name", ["cdna4/vectors", "blackwell"])
@pytest.mark.parametrize("seed", [1, 2])  # which decides each row's vector width
def test_every_narrow_row_passes_through_the_kernels(mfmasim, shared, name, seed):
    report = mfmasim.json("replay", shared / name, "--engine", "fast", "--seed", seed)
    assert (report["passed"], report["failed"]) == (count_rows(shared / name), 0)


@pytest.mark.parametrize("engine", ["lockstep", "rtl", "c", "fast"])
def test_every_built_in_row_passes(mfmasim, engine):
    report = mfmasim.json("replay", "--engine", engine)
    assert (report["passed"], report["failed"]) == (count_rows(BUILT_IN), 0)


def test_demo_covers_every_unit_up_to_cdna3_and_counts_published_rows_apart(mfmasim):
    names = (unit["unit"] for unit in mfmasim.json("units")["units"])
    amd = {name for name in names if name[:5] in ("cdna1", "cdna2", "cdna3")} | {"cdna4.e4m3_e4m3"}
    units = mfmasim.json("replay", "--only", "cdna*")["units"]
    published = {unit["unit"][:5] for unit in units if "published" in unit["evidence"]}
    assert {unit["unit"] for unit in units} == amd
    assert published == {"cdna1", "cdna2", "cdna3"}


def test_result_that_both_models_agree_on_can_still_be_wrong(mfmasim):
    text = "unit: cdna3.f16\n4000 | 4200 | 0 | 40e00000\n"
    (failure,) = mfmasim.json("replay", "-", stdin=text, status=1)["failures"]
    assert (failure["expected"], failure["got"]) == ("40e00000", "40c00000")
    assert (failure["expected_value"], failure["got_value"]) == ("7", "6")


def test_long_row_chains_through_the_rtl(mfmasim):
    ones = "3c00 " * 4099
    text = f"unit: cdna3.f16\n{ones}| {ones}| 3f800000 | 45802000\n"  # 4099 + 1
    assert mfmasim.json("replay", "-", stdin=text)["passed"] == 1
