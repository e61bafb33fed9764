"""The SystemVerilog that is wrapped around a unit at run time, in Verilator's lint."""

import subprocess

import pytest
from checkout import ROOT

SOURCES = [
    *(ROOT / "rtl" / name for name in (ROOT / "rtl" / "files.f").read_text().split()),
    ROOT / "waves" / "mfma_dot_view.sv",
    ROOT / "waves" / "mfma_number_view.sv",
    ROOT / "sim" / "engines" / "verilator" / "mfma_harness.sv",
]


@pytest.mark.parametrize("waves", ["-UMFMA_WAVES", "-DMFMA_WAVES"])
@pytest.mark.parametrize(
    "unit", ["cdna3.xf32", "cdna3.f64", "cdna1.i8", "ada.e4m3,b=fp8,block=2", "volta.f16,acc=f16"]
)
def test_verilator_has_no_warning(mfmasim, unit, waves):
    parameters = mfmasim.json("units", unit)["rtl_parameters"].items()
    macros = [f"-DMFMA_{name}={value}" for name, value in parameters]
    macros.append("-DMFMA_PARAMETERS=" + ",".join(f".{x}({value})" for x, value in parameters))
    macros += ["-DMFMA_UNIT"] if "acc=" in unit else []
    options = ["--lint-only", "-Wall", "--top-module", "mfma_harness", "-DMFMA_TRACE", waves]
    done = subprocess.run(
        ["verilator", *options, *macros, *SOURCES], capture_output=True, text=True
    )
    assert done.returncode == 0 and not done.stderr, done.stderr
