"""The pin-level module, in a user's bench and behind `replay --engine systemc`."""

import re
import shlex
import shutil

import pytest
from checkout import RTL

SYSTEMC = ("replay", "--engine", "systemc")


@pytest.mark.parametrize("backend", ["c", "rtl"])
@pytest.mark.parametrize("unit", ["cdna3.f16", "cdna2.f64", "cdna1.i8"])
def test_pins_follow_the_cycle_model_on_every_edge(driver, unit, backend):
    assert re.search(r"^\d{4} results, 0 mismatches$", driver("pins", unit, backend), re.MULTILINE)


def test_unknown_unit_is_reported_with_the_module(driver):
    output = driver("pins", "cdna3.bf61", "c", status=1)
    assert "Error: mfmasim: bench.dot: unknown unit 'cdna3.bf61'; did you mean" in output


def test_built_in_rows_print_what_the_c_engine_prints_and_need_no_tool(mfmasim, tmp_path):
    result = mfmasim(*SYSTEMC, env={"PATH": str(tmp_path)})
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == mfmasim("replay", "--engine", "c").stdout


@pytest.mark.parametrize("name", ["silicon", "published", "model", "spec"])
def test_every_shared_row_passes(mfmasim, shared, name):
    folder = shared / "vectors" / name
    assert mfmasim.json(*SYSTEMC, folder) == mfmasim.json("replay", "--engine", "c", folder)


@pytest.mark.parametrize("unit", ["cdna3.f16", "cdna2.bf16"])
def test_shared_rows_pass_on_the_rtl(mfmasim, shared, unit):
    rows = ("--only", unit, *(shared / "vectors" / name for name in ("silicon", "spec")))
    report = mfmasim.json(*SYSTEMC, "--backend", "rtl", *rows)
    assert report == mfmasim.json("replay", "--engine", "c", *rows)


@pytest.mark.parametrize(
    "module, correct, faulty",
    [
        ("mfma_dot_integer", "= a * b;", "= $unsigned(a) * b;"),
        ("mfma_pipeline", "= rst_ni && advance;", "= rst_ni;"),  # shows only in a stall
    ],
)
def test_planted_fault_is_caught(mfmasim, tmp_path, module, correct, faulty):
    rtl = shutil.copytree(RTL, tmp_path / "rtl")
    path = rtl / "dot" / f"{module}.sv"
    assert path.read_text().count(correct) == 1, f"{path.name} has changed; plant another fault"
    path.write_text(path.read_text().replace(correct, faulty))

    rows = mfmasim("gen", "cdna1.i8", "--count", 5000).stdout
    report = mfmasim.json(*SYSTEMC, "--backend", "rtl", "--rtl", rtl, "-", stdin=rows, status=1)
    assert report["failed"] > 100
    for failure in report["failures"]:
        if "vector" in failure:
            assert failure["repeat"].endswith(
                f"systemc --backend rtl --rtl {shlex.quote(str(rtl))}"
            )


@pytest.mark.parametrize(
    "line, cause",
    [
        ("--backend rtl", "--backend needs --engine systemc"),
        ("--engine systemc --backend rlt", "did you mean 'rtl'"),
        ("--engine systemc --rtl rtl", "an engine that runs the RTL"),
        ("--engine systemc --backend rtl", "install the package verilator"),
    ],
)
def test_bad_usage_is_named(mfmasim, tmp_path, line, cause):
    result = mfmasim("replay", *line.split(), env={"PATH": str(tmp_path)})
    assert result.returncode == 2 and cause in result.stderr


def test_program_runs_without_the_engine_and_then_names_its_package(mfmasim, tmp_path):
    alone = type(mfmasim)(shutil.copy(mfmasim.path, tmp_path))
    assert "systemc" not in alone("--version", env={"LD_TRACE_LOADED_OBJECTS": "1"}).stdout
    result = alone(*SYSTEMC)
    assert result.returncode == 2 and "libsystemc-dev" in result.stderr
