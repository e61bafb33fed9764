"""Small designs and captures that were written after real ones, and not for this program."""

import shlex

import pytest
from checkout import TESTBENCH

DOT8 = TESTBENCH / "examples" / "dut" / "dot8.v"
U = "cdna1.i8,block=1"
RZ = "cdna2.bf16,block=1,out=bf16"
STREAMS = "in_valid=a_tvalid+b_tvalid+c_tvalid,in_ready=a_tready+b_tready+c_tready"
DONE = f"{U} --dut start_done.v --top start_done --ports in_valid=start,out_valid=done"
PASSES = 0, " passed, 0 failed"

DESIGNS = [
    (f"cdna3.f16 --dut {DOT8} x_result.v --top x_result", 1, "the result is x"),
    (f"cdna3.f16 --dut {DOT8} assert_fails.sv --top assert_fails", 1, "the design stopped"),
    (f"{U} --dut two_faults.v --top mac --vectors two_faults.vec", 1, "00000000, got 0000000f"),
    (f"{U} --dut stage_array.sv --top stage_array", *PASSES),
    (f"{U} --dut waive.f --top stage_array", *PASSES),
    (f"{U} --dut stage_array.sv waive.vlt --top stage_array", *PASSES),
    (f"{U} --dut uses_lib.f --top uses_lib", *PASSES),
    (f"{U} --dut ap_ctrl.v --top ap_ctrl", *PASSES),
    ("cdna1.i8,block=2 --dut per_element.v --top per_element --ports a=a1+a0,b=b1+b0", *PASSES),
    (f"{U} --dut shared_bus.v --ports a=tdata[7:0],b=tdata[15:8],c=tdata[47:16]", *PASSES),
    (f"{DONE} --one-at-a-time", *PASSES),
    (f"{DONE},in_ready=!busy", *PASSES),
    (f"{U} --dut own_accumulator.v --top own_accumulator --ports in_valid=en,clear=clear", *PASSES),
    (f"{U} --dut three_streams.v --top three_streams --ports {STREAMS}", *PASSES),
    ("cdna1.i8,block=2 --dut tile.v --top tile --tile 2x2x2", *PASSES),
]
CAPTURES = [
    ("cdna3.f16 --capture deadlock.csv", 1, "results are lost"),
    ("cdna3.f16 --capture valid_dies.csv", 1, "50 of 60 blocks went unchecked"),
    ("cdna3.f16 --capture named_probe.csv", 0, "\n17 passed, 0 failed"),
    (f"{U} --capture signaltap.csv --map a=x,b=y,c=z,d=r", 0, "\n11 passed, 0 failed"),
    (f"{U} --capture dump.vcd", 0, "a latency of 1\n"),
]


def expect(mfmasim, folder, line, status, text, **options):
    result = mfmasim("check", *shlex.split(line), cwd=folder, **options)
    output = result.stderr + result.stdout
    assert result.returncode == status and text in output, output


@pytest.mark.parametrize("row", DESIGNS[2::3])
def test_sample_of_the_designs(mfmasim, shared, row):
    expect(mfmasim, shared / "inputs" / "designs", *row)


@pytest.mark.soak
@pytest.mark.parametrize("row", DESIGNS)
@pytest.mark.parametrize("newest", [False, True])
def test_design(mfmasim, shared, conda, newest, row):
    env = {"PATH": conda("verilator")} if newest else {}
    expect(mfmasim, shared / "inputs" / "designs", *row, env=env)


@pytest.mark.parametrize("row", CAPTURES)
def test_capture(mfmasim, shared, row):
    expect(mfmasim, shared / "inputs" / "captures", *row)


def test_shrinking_keeps_to_ordinary_numbers(mfmasim, shared):
    command = f"{mfmasim.path} gen {RZ},flush=0,round=rz --fill -"
    rows = shared / "inputs" / "designs" / "ordinary.vec"
    report = mfmasim.json("check", RZ, "--command", command, "--vectors", rows, status=1)
    (failure,) = report["failures"]
    assert int(failure["expected"], 16) - int(failure["got"], 16) == 1
    assert abs(float(failure["got_value"])) > 1e-30
    assert failure["original"]["vector"].rsplit("|", 1)[0] in rows.read_text()
