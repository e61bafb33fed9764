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
    sources = [name for name in SOURCES if "axi" not in name]  # which leaves the trace ports open
    status, output = run("verilator", *options, *sources, *more)
    return status, re.sub(r"(?m)^- V.*\n", "", output)  # less the statistics of newer versions


def yosys(arch):
    script = [
        f"read_verilog -sv -defer {' '.join(SOURCES)}",
        f"chparam -set Arch {arch} mfma_core",
        "hierarchy -check -top mfma_core",
        "proc",
        "check -assert",
        "select -assert-count 1 mfma_clock_gate/t:*latch*",
        "select -assert-count 1 t:*latch* t:*LATCH*",
    ]
    return run("yosys", "-q", "-e", ".*", "-p", "; ".join(script))


@pytest.mark.parametrize("trace", ["-UMFMA_CORE_TRACE", "-DMFMA_CORE_TRACE"])
@pytest.mark.parametrize("arch", [1, soak(2), soak(3), soak(4)])
def test_verilator_has_no_warning(arch, trace):
    assert verilator(arch, "mfma_core", trace) == OK


@pytest.mark.parametrize("arch", [1, soak(2), soak(3), soak(4)])
def test_verilator_has_no_warning_for_the_harness_and_the_view(arch):
    assert verilator(arch, "mfma_core_harness", "-DMFMA_CORE_TRACE", "-DMFMA_WAVES", *HARNESS) == OK


def test_an_unknown_architecture_stops_the_build_and_is_named():
    status, output = verilator(0, "mfma_core")
    assert status != 0 and "mfma_illegal_Arch" in output, output


@pytest.mark.parametrize("arch", [soak(1), soak(2), 3, soak(4)])
def test_yosys_elaborates_with_no_warning_and_no_latch_but_the_clock_gates(arch):
    assert yosys(arch) == OK


F16, F64 = 4, 6  # mfma_instructions' numbers


@pytest.mark.parametrize("arch, formats", [(1, 1 << F16), soak(2, 1 << F64), soak(3, 1 << F16)])
def test_verilator_has_no_warning_with_one_format_and_no_clock_gates(arch, formats):
    options = [f"-GFormats={formats}", "-GGateClocks=1'b0"]
    options.append("-Wno-UNUSEDPARAM")  # the package also has the rest of the core's constants
    assert verilator(arch, "mfma_matrix_unit", *options) == OK


@pytest.mark.parametrize("formats, illegal", [(1 << F16, 0), (2**16 - 1 - (1 << F16), 1)])
def test_an_instruction_is_illegal_if_its_format_is_left_out(formats, illegal):
    word = "64'h04020500d3cd8000"  # v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3], a[0:3]
    script = [
        f"read_verilog -sv -defer {' '.join(SOURCES)}",
        f"chparam -set Formats {formats} mfma_decoder",
        "prep -flatten -nomem -top mfma_decoder",
        "memory",
        f"sat -verify -set word_i {word} -prove illegal_o {illegal}",
    ]
    assert run("yosys", "-q", "-p", "; ".join(script)) == OK
