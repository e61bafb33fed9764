"""A fault planted in a copy of the RTL is reported where it is, and can be repeated."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest
from checkout import RTL


class Fault(NamedTuple):
    unit: str
    module: str
    correct: str
    faulty: str
    stage: str
    signal: str


# fmt: off
FAULTS = {
    "late": Fault("cdna3.f16", "mfma_late_join",
                  "sum_kept + c_kept", "sum_kept | c_kept", "join", "total"),
    "fused": Fault("volta.f16", "mfma_dot_fused",
                   "<= term_d;", "<= term_d >> 1 << 1;", "align", "term"),
    "fma": Fault("cdna3.f32", "mfma_dot_fma",
                 "<= total_d;", "<= ~total_d;", "add", "total"),
    "accumulator": Fault("cdna1.f16", "mfma_dot_accumulator",
                         "<= sum_d;", "<= sum_d | 1;", "sum", "sum"),
    "pairwise": Fault("cdna2.bf16", "mfma_float_add",
                      "<= total_d;", "<= total_d ^ 1;", "add1", "total"),
    "integer": Fault("cdna1.i8", "mfma_dot_integer",
                     "= a * b;", "= $unsigned(a) * b;", "multiply", "product"),
    "result": Fault("cdna1.i8", "mfma_dot_integer",
                    "Saturate && overflow", "overflow", "wrap", "d_o"),
}
HANDSHAKE = Fault("cdna1.i8", "mfma_pipeline",
                  "= rst_ni && advance;", "= rst_ni;", "handshake", "ready_o")
# fmt: on


def plant(fault, folder):
    """The folder's name has a space, which a repeating command must quote."""
    rtl = shutil.copytree(RTL, folder / "faulty rtl")
    (path,) = rtl.rglob(f"{fault.module}.sv")
    source = path.read_text()
    assert source.count(fault.correct) == 1, f"{path.name} has changed; plant another fault"
    path.write_text(source.replace(fault.correct, fault.faulty))
    return rtl


def first_failure(mfmasim, fault, rtl):
    report = mfmasim.json("cosim", fault.unit, "--count", 5000, "--rtl", rtl, status=1)
    (failure,) = report["failures"]
    assert (failure["stage"], failure["signal"].split("[")[0]) == (fault.stage, fault.signal)
    assert failure["c"] != failure["rtl"]
    return failure


def in_shell(mfmasim, command):
    env = {**os.environ, "PATH": f"{mfmasim.path.parent}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(command, shell=True, env=env, capture_output=True, text=True)
    assert result.returncode == 1, result.stdout + result.stderr
    return result.stdout


def assert_repeats(mfmasim, failure):
    assert in_shell(mfmasim, failure["repeat"]).startswith(
        "{place}: {unit}: mismatch at clock {clock}, stage {stage}, in {signal}\n"
        "  C         {c}\n"
        "  RTL       {rtl}\n".format(**failure)
    )


def assert_has_short_waveform(failure):
    """It spans the clock of the mismatch, which the save file marks."""
    wave = Path(failure["wave"])
    dump = subprocess.check_output(["fst2vcd", wave], text=True)
    times = [int(time) for time in re.findall(r"^#(\d+)$", dump, re.MULTILINE)]
    marker = int(re.search(r"^\*\S+ (\d+)", wave.with_suffix(".gtkw").read_text(), re.M)[1])
    period = times[2] - times[0]
    assert marker // period == failure["clock"]
    assert times[0] <= marker <= times[-1] < times[0] + 100 * period


@pytest.mark.parametrize("name", FAULTS)
def test_datapath_fault_is_reported_at_its_stage(mfmasim, name, tmp_path):
    fault = FAULTS[name]
    rtl = plant(fault, tmp_path)
    failure = first_failure(mfmasim, fault, rtl)
    assert_has_short_waveform(failure)
    assert_repeats(mfmasim, failure)

    replay = ["replay", "-", "--unit", fault.unit]
    assert mfmasim.json(*replay, "--engine", "c", stdin=failure["vector"])["passed"] == 1
    (again,) = mfmasim.json(*replay, "--rtl", rtl, stdin=failure["vector"], status=1)["failures"]
    for key in ("stage", "signal", "c", "rtl", "vector"):
        assert again[key] == failure[key]
    assert f"stage {fault.stage}, in {failure['signal']}\n" in in_shell(mfmasim, again["repeat"])


def test_handshake_fault_is_reported_at_its_pin(mfmasim, tmp_path):
    failure = first_failure(mfmasim, HANDSHAKE, plant(HANDSHAKE, tmp_path))
    assert (failure["c"], failure["rtl"]) == ("0", "1")
    assert_has_short_waveform(failure)
    assert_repeats(mfmasim, failure)


def test_values_are_decoded_and_the_rtl_engine_gives_the_rtl_result(mfmasim, tmp_path):
    replay = ["replay", "-", "--rtl", plant(FAULTS["result"], tmp_path)]
    text = "unit: cdna1.i8\n01 | 01 | 7fffffff | 80000000\n"
    (both,) = mfmasim.json(*replay, stdin=text, status=1)["failures"]
    (alone,) = mfmasim.json(*replay, "--engine", "rtl", stdin=text, status=1)["failures"]
    assert (
        both["c"] == f"{alone['expected']} = {alone['expected_value']}" == "80000000 = -2147483648"
    )
    assert both["rtl"] == f"{alone['got']} = {alone['got_value']}" == "7fffffff = 2147483647"
    assert both["vector"] == "01 00 00 00 | 01 00 00 00 | 7fffffff | 80000000"


def test_syntax_error_is_passed_on_from_verilator(refused, tmp_path):
    rtl = plant(HANDSHAKE._replace(faulty="= = ;"), tmp_path)
    assert re.search(
        r"mfma_pipeline\.sv:\d+.*syntax error", refused("cosim", "cdna1.i8", "--rtl", rtl)
    )


def test_a_few_rows_are_enough_to_catch_a_pipeline_that_ignores_stalls(mfmasim, tmp_path):
    rtl = shutil.copytree(RTL, tmp_path / "rtl")
    top = rtl / "dot" / "mfma_pipeline.sv"
    top.write_text(top.read_text().replace(".en_i(advance)", ".en_i(1'b1)"))
    report = mfmasim.json("replay", "--only", "cdna1.i8", "--rtl", rtl, status=1)
    assert report["passed"] + report["failed"] < 32
    assert "mismatch at clock" in in_shell(mfmasim, report["failures"][0]["repeat"])
