"""What check --dut says of ports and of a handshake that go wrong."""

import re
from pathlib import Path

import pytest

DESIGN = Path(__file__).with_name("queue.sv")
DATA = "clk=clock,rst_n=nreset,a=left,b=right,c=start,d=total"
VALID = DATA + ",in_valid=offer,out_valid=done"
FULL = VALID + ",in_ready=room,out_ready=accept"


@pytest.fixture
def check(mfmasim):
    def run(*more, ports=FULL, unit="cdna3.i8,block=2"):
        options = "--top", "queue", "--ports", ports, "--count", 5000
        return mfmasim("check", unit, "--dut", DESIGN, *options, *more)

    return run


@pytest.mark.parametrize(
    "ports, ties",
    [
        (FULL, "mistake=0"),
        (VALID, "mistake=0,accept=1"),
        (DATA + ",in_valid=offer", "mistake=0,accept=1"),
        (DATA, "mistake=0,accept=1,offer=1"),
    ],
)
def test_right_design_passes_with_any_part_of_its_handshake(check, ports, ties):
    result = check("--tie", ties, ports=ports)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "warning" not in result.stderr


@pytest.mark.parametrize(
    "mistake, message",
    [
        (1, r"lost results: \d+ blocks went in, and only \d+ results came out"),
        (2, r"extra result: in clock \d+, done marks result"),
        (3, r"hang: room stayed low for 4096 clocks, after 40 blocks"),
        (4, r"hang: done never rose"),
        (5, r"the design called \$finish in clock \d+"),
        (6, r"the design stopped, by \$stop, \$error"),
        pytest.param(7, r"hang: the design loops without end", marks=pytest.mark.soak),
        (8, r"extra result: .* reset must drop the blocks in flight"),
        (9, r".*: wrong among other blocks and right alone .* shrunk to 2 blocks with 1 set bit"),
    ],
)
def test_mistake_gets_a_plain_message(check, mistake, message):
    result = check("--tie", f"mistake={mistake}")
    assert result.returncode == 1
    assert re.match(message, result.stdout), result.stdout
    assert re.search(r"\d+ passed, [1-9]\d* failed\n$", result.stdout)
    assert ("waveform  gtkwave" in result.stdout) == (mistake not in (6, 7))


def test_what_the_design_prints_stays_out_of_the_report(check):
    result = check("--tie", "mistake=10", "--json")
    assert "chatter" in result.stderr and "chatter" not in result.stdout


def test_input_without_a_role_draws_a_warning(check):
    assert "input mistake has no role and stays 0" in check().stderr


def test_wrong_polarity_of_reset_is_suggested(check):
    result = check(ports=FULL.replace("rst_n", "rst"))
    assert result.returncode == 1 and "polarity of reset" in result.stdout


def test_stuck_output_has_no_latency(check):
    result = check(ports=DATA.replace("d=total", "d=" + "+".join(["done"] * 32)))
    assert result.returncode == 1 and "done does not follow the operands" in result.stdout


@pytest.mark.parametrize(
    "ports, more, cause",
    [
        (FULL.replace("total", "totl"), "", "no port is named 'totl'; did you mean 'total'"),
        (FULL.replace(",c=start", ""), "", "--ports c=NAME\nports without a role: mistake, start"),
        (FULL.replace("a=left", "a=start").replace("c=start", "c=left"), "", "'start' has 32 bits"),
        (DATA + ",in_valid=room", "", "room is an output, but in_valid must be an input"),
        (DATA + ",in_valid=mistake", "", "'mistake' has 4 bits, but in_valid must have 1"),
        (DATA + ",in_vaild=offer", "", "in_valid"),
        (DATA + ",a=offer", "", "role a is given twice"),
        (DATA + ",offer", "", "'offer' has no ="),
        (FULL, "--tie clock=1", "port clock is named twice"),
        (FULL.replace("=left", "=left[16:1]"), "", "no port holds bit 16 of 'left'"),
        (FULL.replace("=left", "=!left"), "", "only a role of one bit can be inverted"),
        (FULL.replace("=left", "=left[7:0]+right[7:0]"), "", "port right[15:0] is named twice"),
        (FULL, "--tie mistake=16", "fits 4 bits"),
        (FULL, "--latency 2", "leave out --latency"),
    ],
)
def test_bad_wiring_is_named(check, ports, more, cause):
    result = check(*more.split(), ports=ports)
    assert result.returncode == 2 and cause in result.stderr


def test_width_of_another_block_is_named(check):
    assert "'left' has 16 bits, but a must have 32, for 4 x i8" in (
        check(unit="cdna3.i8,block=4").stderr
    )


def test_missing_top_is_named(mfmasim):
    result = mfmasim("check", "cdna3.i8,block=2", "--dut", DESIGN, "--top", "que")
    assert result.returncode == 2 and "no module que; correct --top, or leave" in result.stderr


def test_missing_include_is_not_buried_in_the_text(mfmasim, tmp_path):
    design = tmp_path / "long.v"
    design.write_text("module m;\n" + "initial;\n" * 9000 + '`include "absent.vh"\nendmodule\n')
    result = mfmasim("check", "cdna3.f16", "--dut", design)
    assert result.returncode == 2 and "long.v:9002" in result.stderr


def test_ports_are_found_in_any_letter_case(mfmasim, tmp_path):
    design = tmp_path / "my mac.v"
    design.write_text(
        "module mac(input signed [7:0] A, B, input signed [31:0] C_I, output [31:0] D);\n"
        "assign D = A * B + C_I;\nendmodule\n"
    )
    result = mfmasim("check", "cdna3.i8,block=1", "--dut", design, "--top", "mac", "--count", 100)
    assert result.returncode == 0, result.stdout + result.stderr


def test_late_package_is_named_in_a_path_with_blanks(mfmasim, tmp_path):
    (tmp_path / "my top.sv").write_text("module m;\nint n = p::N;\nendmodule\n")
    result = mfmasim("check", "cdna3.f16", "--dut", "my top.sv", "--top", "m", cwd=tmp_path)
    assert result.returncode == 2 and ":2:" in result.stderr
    assert "Name a package's file before" in result.stderr


@pytest.mark.soak
def test_dpi_import_is_refused(mfmasim, tmp_path):
    design = tmp_path / "m.sv"
    design.write_text('module m;\nimport "DPI-C" function void f();\ninitial f();\nendmodule\n')
    result = mfmasim("check", "cdna3.f16", "--dut", design, "--top", "m")
    assert result.returncode == 2 and "imports a DPI function" in result.stderr


def test_missing_ready_is_suggested(check):
    result = check("--tie", "mistake=3,accept=1", ports=VALID)
    assert result.returncode == 1 and "needs --ports in_ready=" in result.stdout


def test_wave_is_said_to_be_missing_after_a_pass(check, tmp_path):
    result = check("--tie", "mistake=0", "--wave", tmp_path / "w.fst")
    assert result.returncode == 0 and "w.fst is not written" in result.stderr
