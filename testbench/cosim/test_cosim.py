"""Random lockstep of every preset, and of random variations."""

import pytest


def soak(value):
    return pytest.param(value, marks=pytest.mark.soak)


@pytest.mark.parametrize("count", [100_000, soak(10_000_000)])
def test_every_preset_agrees_and_fills_its_reachable_bins(mfmasim, count):
    report = mfmasim.json("cosim", "--all", "--count", count)
    listed = sum(unit["listed"] for unit in mfmasim.json("units")["units"])
    assert (report["passed"], report["failed"]) == (listed * count, 0)
    assert {
        unit["unit"]: unit["empty_bins"] for unit in report["units"] if unit["empty_bins"]
    } == {}

    # A bin reads null only while it is unreachable and has no hit, so one case shows the claim.
    claims = mfmasim.json("cosim", "--all", "--count", 1)["units"]
    assert [
        (unit["unit"], name)
        for unit, claim in zip(report["units"], claims, strict=True)
        for name, hits in unit["bins"].items()
        if hits and claim["bins"][name] is None
    ] == []


def test_formats_with_no_special_values_and_the_ieee_nan_agree_and_fill_their_bins(mfmasim):
    units = ["cdna3.f16,a=e2m3,b=e2m1,nan=ieee", "cdna2.bf16,a=e3m2,nan=ieee"]
    report = mfmasim.json("cosim", *units, "--count", 100_000)
    assert (report["passed"], report["failed"]) == (200_000, 0)
    assert [unit["empty_bins"] for unit in report["units"]] == [[], []]


@pytest.mark.parametrize("variations", [8, soak(200)])
def test_random_variations_agree(mfmasim, variations):
    report = mfmasim.json("cosim", "--variations", variations, "--seed", 1, "--count", 20_000)
    assert (report["passed"], report["failed"]) == (variations * 20_000, 0)
    assert all("," in unit["unit"] for unit in report["units"])


def test_results_depend_on_the_seed_and_not_on_the_threads(mfmasim):
    def units(seed, threads):
        options = ["--count", 30_000, "--seed", seed, "--threads", threads]
        return mfmasim.json("cosim", "cdna3.f16", "cdna2.f16", *options)["units"]

    assert units(5, 1) == units(5, 2) == units(5, 7) != units(6, 2)


def test_short_run_shows_its_empty_bins(mfmasim):
    (unit,) = mfmasim.json("cosim", "cdna3.f16", "--count", 1)["units"]
    lines = mfmasim("cosim", "cdna3.f16", "--count", 1).stdout.splitlines()
    shown = [line.removesuffix("empty").strip() for line in lines if line.endswith("empty")]
    assert shown == unit["empty_bins"] != []
    assert lines[-1] == "1 passed, 0 failed"


def test_built_unit_is_reused_under_another_name(mfmasim):
    mfmasim.json("cosim", "cdna3.f32", "--count", 1)
    result = mfmasim("cosim", "MI100.f32", "--count", 1)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ([], "name a unit"),
        (["cdan3.f16"], "did you mean 'cdna3.f16'"),
        (["cdna3.f16,groups=3"], "groups=3 does not divide block=8"),
        (["cdna3.f16", "--count", "0"], "--count takes a whole number"),
        (["cdna3.f16", "--rtl", "missing"], "cannot read missing/files.f"),
    ],
)
def test_bad_request_is_named(refused, arguments, cause, tmp_path):
    assert cause in refused("cosim", *arguments, cwd=tmp_path)
