"""The matrix cores in Verilator's lint and in Yosys."""

import re
import subprocess

import pytest
from checkout import ROOT, RTL

SOURCES = (RTL / "files.f").read_text().split() + (RTL / "core" / "files.f").read_text().split()
HARNESS = [
    ROOT / "sim" / "engines" / "verilator" / "mfma_core_harness.sv",
    *ROOT.glob("waves/*.sv"),
]
OK = (0, "")  # a tool succeeded and said nothing


def soak(*values):
    return pytest.param(*values, marks=pytest.mark.soak)


def run(*command):
    done = subprocess.run(
        command, cwd=RTL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=900
    )
    return done.returncode, done.stdout


def verilator(arch, top, *more):
    options = ["--lint-only", "-Wall", "--top-module", top, f"-GArch={arch}"]
    status, output = run("verilator", *options, *SOURCES, *more)
    return status, re.sub(r"(?m)^- V.*\n", "", output)  # less the statistics of newer versions


def yosys(arch):
    script = [
        f"read_verilog -sv -defer {' '.join(SOURCES)}",
        f"chparam -set Arch {arch} mfma_core",
        "hierarchy -check -top mfma_core",
        "proc",
        "check -assert",
        "select -assert-none t:*latch* t:*LATCH*",
    ]
    return run("yosys", "-q", "-e", ".*", "-p", "; ".join(script))


@pytest.mark.parametrize("trace", ["-UMFMA_CORE_TRACE", "-DMFMA_CORE_TRACE"])
@pytest.mark.parametrize("arch", [1, soak(2), soak(3)])
def test_verilator_has_no_warning(arch, trace):
    assert verilator(arch, "mfma_core", trace) == OK


@pytest.mark.parametrize("arch", [1, soak(2), soak(3)])
def test_verilator_has_no_warning_for_the_harness_and_the_view(arch):
    assert verilator(arch, "mfma_core_harness", "-DMFMA_CORE_TRACE", "-DMFMA_WAVES", *HARNESS) == OK


def test_an_unknown_architecture_stops_the_build_and_is_named():
    status, output = verilator(0, "mfma_core")
    assert status != 0 and "mfma_illegal_Arch" in output, output


@pytest.mark.parametrize("arch", [soak(1), soak(2), 3])
def test_yosys_elaborates_with_no_latch_or_warning(arch):
    assert yosys(arch) == OK
