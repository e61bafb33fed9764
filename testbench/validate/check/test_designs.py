"""check --dut on the example design, its faults, and an exported unit."""

import importlib.util
import random
import re
import shlex
from pathlib import Path

import pytest
from checkout import TESTBENCH

EXAMPLE = TESTBENCH / "examples" / "dut"
DOT8 = "--top dot8 --ports a=x,b=y,c=acc_in,d=acc_out".split()

spec = importlib.util.spec_from_file_location("faults", EXAMPLE / "faults.py")
faults = importlib.util.module_from_spec(spec)
spec.loader.exec_module(faults)

# The terms and set bits to which each fault must shrink.
SIZES = {
    "lost_sticky_bit": (3, 7),
    "narrow_adder": (9, 102),
    "flushed_inputs": (1, 2),
    "truncation_for_round_down": (3, 7),
    "zero_product_sets_exponent": (1, 1),
    "shift_wraps": (2, 5),
    "lost_rounding_carry": (2, 4),
    "flags_one_stage_early": (1, 5),
}
SAMPLE = random.Random(1).sample(faults.FAULTS, 1)


def check_dot8(mfmasim, *more, unit="cdna3.f16", **options):
    return mfmasim("check", unit, "--dut", EXAMPLE / "dot8.v", *DOT8, *more, **options)


def test_example_passes(mfmasim):
    result = check_dot8(mfmasim)
    assert result.returncode == 0, result.stdout + result.stderr
    assert re.search(r"\n1000\d{3} passed, 0 failed\n$", result.stdout)
    assert "dot8 has a latency of 4" in result.stderr


@pytest.mark.parametrize(
    "fault",
    [pytest.param(f, marks=() if f in SAMPLE else pytest.mark.soak) for f in faults.FAULTS],
    ids=lambda fault: fault.name,
)
def test_fault_is_caught_and_shrunk(mfmasim, fault, tmp_path):
    report = mfmasim.json("check", "cdna3.f16", "--dut", fault.plant(tmp_path), *DOT8, status=1)
    (failure,) = report["failures"]
    terms, bits = SIZES[fault.name]
    assert len(failure["products"]) + (int(failure["c"], 16) != 0) <= terms
    assert int(re.search(r"shrunk to .* (\d+) set bit", failure["message"])[1]) <= bits
    assert Path(failure["wave"]).stat().st_size > 0

    words = shlex.split(failure["repeat"])
    pipe = words.index("|")
    rows = "".join(f"{word}\n" for word in words[:pipe] if "|" in word)
    again = mfmasim(*words[pipe + 2 :], stdin=rows)
    assert again.returncode == 1 and failure["got"] in again.stdout
    assert check_dot8(mfmasim, "--vectors", "-", stdin=rows).returncode == 0


def test_design_is_named_for_what_it_does(mfmasim):
    result = check_dot8(mfmasim, unit="cdna3.f16,merge_round=rz")
    assert result.returncode == 1
    assert "\nyour design behaves as cdna3.f16\n" in result.stdout


def test_given_latency_is_kept(mfmasim):
    assert check_dot8(mfmasim, "--latency", 4, "--count", 100).returncode == 0
    late = check_dot8(mfmasim, "--latency", 5, "--count", 100)
    assert late.returncode == 1
    assert "right alone (a latency" in late.stdout


def test_exported_unit_needs_no_option(mfmasim, tmp_path):
    assert mfmasim("export", "cdna3.i8", "-o", tmp_path).returncode == 0
    report = mfmasim.json("check", "cdna3.i8", "--dut", tmp_path / "files.f", "--count", 20000)
    assert report["phases"]["random"] == {"passed": 20000, "failed": 0}


ADDER = """`include "bias.vh"
module adder #(parameter int Offset = 5) (input [7:0] a[2], b[2], input [31:0] c, output [31:0] d);
  wire signed [31:0] sum = $signed(a[0]) * $signed(b[0]) + $signed(a[1]) * $signed(b[1]);
  assign d = sum + c + `BIAS + `EXTRA + Offset;
endmodule
"""


def test_edit_to_an_included_file_is_seen(mfmasim, tmp_path):
    (tmp_path / "my design.sv").write_text("\ufeff" + ADDER, newline="\r\n")
    (tmp_path / "inc").mkdir()
    line = "check cdna3.i8,block=2 --dut 'my design.sv' --top adder -I inc -D EXTRA=2 -G Offset=-3"
    for bias, status in (1, 0), (2, 1):
        (tmp_path / "inc" / "bias.vh").write_text(f"`define BIAS {bias}\n")
        result = mfmasim(*shlex.split(line), "--count", 1000, cwd=tmp_path)
        assert result.returncode == status, result.stdout + result.stderr
        assert "adder has a latency of 0" in result.stderr
    assert "shrunk to 0 terms" in result.stdout


def test_syntax_error_names_the_users_line(mfmasim, tmp_path):
    (tmp_path / "bad.v").write_text("module bad;\n\n  wire wire;\nendmodule\n")
    result = mfmasim("check", "cdna3.f16", "--dut", "bad.v", "--top", "bad", cwd=tmp_path)
    assert result.returncode == 2 and "bad.v:3:" in result.stderr


@pytest.mark.parametrize(
    "unit, other",
    [
        ("cdna3.f16,block=2,family=fixed", "acc_msb=44"),
        pytest.param(
            "cdna1.f16,block=1,out=bf16,round=sr", "random_bits=8,flush=1", marks=pytest.mark.soak
        ),
        ("cdna1.f16,block=1,acc=bf16,round=sr,promote=4,promote_round=sr", "promote=5"),
    ],
)
def test_exported_accumulator_passes_as_itself_alone(mfmasim, tmp_path, unit, other):
    line = "--dut", tmp_path / "files.f", "--count", 40000
    assert mfmasim("export", unit, "--count", 1, "-o", tmp_path).returncode == 0
    result = mfmasim("check", unit, *line)
    assert result.returncode == 0 and "warning" not in result.stderr, result.stdout + result.stderr
    assert mfmasim("check", f"{unit},{other}", *line).returncode == 1


@pytest.mark.parametrize(
    "unit, other",
    [
        ("cdna4.e2m1_e4m3.mx,block=2,scale_block=4", "merge_bits=9"),
        pytest.param("hopper_sync.e4m3.f16", "round=rz", marks=pytest.mark.soak),
    ],
)
def test_exported_narrow_unit_passes_as_itself_alone(mfmasim, tmp_path, unit, other):
    line = "--dut", tmp_path / "files.f", "--count", 20000
    assert mfmasim("export", unit, "--count", 1, "-o", tmp_path).returncode == 0
    result = mfmasim("check", unit, *line)
    assert result.returncode == 0 and "warning" not in result.stderr, result.stdout + result.stderr
    assert mfmasim("check", f"{unit},{other}", *line).returncode == 1


def test_a_design_that_drops_a_scale_fails_on_a_row_with_that_scale(mfmasim, tmp_path):
    unit = "cdna4.e2m1_e4m3.mx,block=2,scale_block=4"
    assert mfmasim("export", unit, "--count", 1, "-o", tmp_path).returncode == 0
    (tmp_path / "deaf.sv").write_text(
        "module deaf (input clk_i, rst_ni, valid_i, ready_i, output ready_o, valid_o,\n"
        "  input [7:0] a_i, a_scale, b_scale, input [15:0] b_i, input [31:0] c_i,\n"
        "  output [31:0] d_o);\n"
        "  mfma_unit u (.*, .last_i(1'b1), .row_i('0), .random_i('0),\n"
        "    .scale_a_i(a_scale), .scale_b_i(8'h7f));\n"
        "endmodule\n"
    )
    design = "--dut", tmp_path / "files.f", tmp_path / "deaf.sv", "--top", "deaf"
    failure = mfmasim.json("check", unit, *design, "--count", 2000, status=1)["failures"][0]
    a, b = (side.split("*")[1].strip() for side in failure["vector"].split("|")[:2])
    assert a == "7f" and b != "7f"
    replay = mfmasim("replay", "-", "--unit", unit, "--engine", "c", stdin=failure["vector"])
    assert replay.returncode == 0
