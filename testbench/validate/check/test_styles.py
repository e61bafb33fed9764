"""check --dut on each style of control, right and with a fault; and on VHDL."""

import re
import shlex
from pathlib import Path

import pytest
from checkout import TESTBENCH

DESIGNS = Path(__file__).with_name("styles.sv")
VHDL = TESTBENCH / "examples" / "dut" / "mac.vhd"
UNIT = "cdna1.i8,block=1"

# The options, and how the failure must read.
STYLES = {
    "hls": ("", r"wrong result, shrunk to 1 term and 2 set bits"),
    "serial": (
        "--ports b=factors[7:0],a=factors[15:8],c=c_high+c_low,in_valid=go,out_valid=finished"
        " --one-at-a-time",
        r"wrong result, shrunk to 1 term and 2 set bits",
    ),
    "streams": ("", r"right alone .* shrunk to 2 blocks with [23] set bits"),
    "cleared": ("", r"'a long sum of the largest products': wrong result, shrunk to 51\d terms"),
    "marked": ("", r"wrong result, shrunk to 1 term and 2 set bits"),
    "tile": ("--tile 3x2x2", r", row 2, column 1: wrong result, shrunk to 1 term and 1 set bit"),
    "systolic": ("--tile 2x2x1", r", row 1, column 1: wrong result, shrunk to 1 term and 2 set"),
}
IN_CI = "serial", "streams", "cleared", "tile"


def check(mfmasim, top, *more):
    return mfmasim("check", UNIT, "--dut", DESIGNS, "--top", top, "--count", 20000, *more)


@pytest.mark.parametrize(
    "top", [pytest.param(top, marks=() if top in IN_CI else pytest.mark.soak) for top in STYLES]
)
def test_style_passes_and_its_fault_is_shrunk(mfmasim, top):
    options, message = STYLES[top]
    right = check(mfmasim, top, *options.split(), "--tie", "wrong=0")
    assert right.returncode == 0 and "warning" not in right.stderr, right.stdout + right.stderr
    wrong = check(mfmasim, top, *options.split(), "--tie", "wrong=1")
    assert wrong.returncode == 1 and re.search(message, wrong.stdout), wrong.stdout
    assert "waveform  gtkwave" in wrong.stdout


def test_one_bit_of_x_fails(mfmasim):
    assert check(mfmasim, "careless", "--tie", "wrong=0").returncode == 0
    result = check(mfmasim, "careless", "--tie", "wrong=1")
    assert result.returncode == 1 and "the result is x" in result.stdout
    assert "got       000000x0" in result.stdout


def test_assertion_fails(mfmasim):
    result = check(mfmasim, "careless", "--tie", "wrong=2")
    assert result.returncode == 1 and result.stdout.startswith("the design stopped")


def test_registers_need_a_clock(mfmasim):
    result = check(mfmasim, "careless", "--ports", "clk=")
    assert result.returncode == 2 and "careless has registers: which port is clk?" in result.stderr


def test_several_tops_are_named(refused):
    message = refused("check", UNIT, "--dut", DESIGNS)
    assert "systolic" in message and "choose one with --top" in message


def test_probe_takes_a_design_without_c(mfmasim):
    formats = "--a i8 --b i8 --out i32 --count 2000 --tie wrong=0".split()
    report = mfmasim.json("probe", *formats, "--dut", DESIGNS, "--top", "cleared")
    assert report["unit"].split(",")[0].endswith(".i8")


def test_library_folder_and_flags(mfmasim, tmp_path):
    (tmp_path / "cells").mkdir()
    (tmp_path / "cells" / "times.vlog").write_text(
        "module times(input signed [7:0] a, b, output signed [31:0] p);\n"
        "assign p = a * b + `BIAS;\nendmodule\n"
    )
    (tmp_path / "top.v").write_text(
        "module top #(parameter N = 1) (input [7:0] a, b, input [31:0] c, output [31:0] d);\n"
        "wire [31:0] logic; times u(a, b, logic); assign d = c + logic + N;\nendmodule\n"
    )
    line = f"check {UNIT} --dut top.v +libext+.vlog -y cells -GN=-2 +define+BIAS=2 -Wno-WIDTH"
    assert "top.v:2" in mfmasim(*line.split(), cwd=tmp_path).stderr
    flags = "--flags", "--default-language 1364-2005", "--count", 100
    result = mfmasim(*line.split(), *flags, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    result = mfmasim(*line.split(), *flags, "--junit", "cells/times.vlog", cwd=tmp_path)
    assert result.returncode == 2 and "would be overwritten" in result.stderr
    assert (tmp_path / "cells" / "times.vlog").read_text().startswith("module")


def test_our_stream_wrapper_needs_options_alone(mfmasim, tmp_path):
    assert mfmasim("export", "cdna1.i8", "--board", "hx8k", "-o", tmp_path).returncode == 0
    line = "check cdna1.i8 --dut files.f board.f --top mfma_axis --count 20000 --ports"
    ports = "a=s_axis_tdata[31:0],b=s_axis_tdata[63:32],c=s_axis_tdata[95:64]"
    result = mfmasim(*line.split(), ports, cwd=tmp_path)
    assert result.returncode == 0 and "out_ready=m_axis_tready" in result.stderr


def test_vhdl_passes(mfmasim):
    report = mfmasim.json("check", UNIT, "--dut", VHDL, "--count", 5000)
    assert report["phases"]["random"] == {"passed": 5000, "failed": 0}


def test_vhdl_fault_is_shrunk(mfmasim):
    line = "check", UNIT, "--dut", VHDL, "--top", "MAC", "-G", "SUM_BITS=31", "--count", 500
    (failure,) = mfmasim.json(*line, status=1)["failures"]
    assert "shrunk to 1 term and 1 set bit" in failure["message"]
    assert Path(failure["wave"]).stat().st_size > 0


@pytest.mark.parametrize(
    "old, new, status, message",
    [
        ("addend    <= signed(c);", "", 1, "the result is x"),
        ("full      <=", 'assert a /= x"80"; full <=', 1, "the design stopped"),
        ("signed(c);", "signed(c)", 2, "mac.vhd:26"),
    ],
)
def test_vhdl_that_goes_wrong(mfmasim, tmp_path, old, new, status, message):
    (tmp_path / "mac.vhd").write_text(VHDL.read_text().replace(old, new))
    result = mfmasim(*shlex.split(f"check {UNIT} --dut mac.vhd --count 100"), cwd=tmp_path)
    assert result.returncode == status and message in result.stdout + result.stderr
