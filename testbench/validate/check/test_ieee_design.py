"""check and probe on an FMA with RISC-V's conventions, which shares nothing with rtl/."""

import pytest
from checkout import TESTBENCH

DESIGN = TESTBENCH / "examples" / "dut" / "riscv_fma.v"
CODES = {"rne": 0, "rz": 1, "rd": 2, "ru": 3, "rna": 4}
MODES = [pytest.param(mode, marks=() if mode == "rd" else pytest.mark.soak) for mode in CODES]
FORMATS = "--a f32 --b f32 --out f32".split()


def subject(mode):
    return ["--dut", DESIGN, "--top", "riscv_fma", "--tie", f"rm={CODES[mode]}"]


def unit(mode):
    return "ieee.f32" if mode == "rne" else f"ieee.f32,round={mode}"


@pytest.mark.parametrize("mode", MODES)
def test_it_passes_as_ieee_f32(mfmasim, mode):
    report = mfmasim.json("check", unit(mode), *subject(mode), "--exact-nan", "--count", 300000)
    assert report["passed"] >= 300000 and report["failed"] == 0


@pytest.mark.parametrize("mode", MODES)
def test_probe_names_it(mfmasim, mode):
    assert mfmasim.json("probe", *FORMATS, *subject(mode), "--count", 20000)["unit"] == unit(mode)


def test_it_fails_as_a_unit_without_ieees_overflows_and_zeros(mfmasim):
    arguments = ["ieee.f32,round=rd,ieee=0", *subject("rd"), "--count", 5000]
    assert mfmasim.json("check", *arguments, status=1)["behaves_as"] == unit("rd")
