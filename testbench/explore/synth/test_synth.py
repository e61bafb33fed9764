"""`mfmasim synth`, mostly on a toy whose registers and slowest stage are known by construction."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

LIBERTY = Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib")
UNIT = "cdna1.i8,block=1"

# Those of the first release. A design with no others must still be taken.
PARAMETERS = """Family AFormat BFormat OutFormat Block Saturate Round OutBits Flush NanAllOnes
AlignBits AlignRound Groups SumBits CBits NormBits MergeRound CCutoff ExpFloor""".split()

TOY = """
module mfma_dot #(PARAMETERS) (
  input  logic clk_i, rst_ni, valid_i, ready_i,
  input  logic [7:0] a_i, b_i,
  input  logic [31:0] c_i,
  output logic ready_o, valid_o,
  output logic [31:0] d_o
);
  logic [2:0] valid;
  logic [9:0] first;
  logic [5:0] second;
  logic [2:0] third;
  assign {valid_o, ready_o, d_o} = {valid[2], !valid[2] || ready_i, 32'(third)};
  always_ff @(posedge clk_i) begin
    if (!rst_ni) valid <= '0;
    else if (ready_o) valid <= {valid[1:0], valid_i};
    if (ready_o) begin
      first  <= {a_i[4:0], b_i[3:0], c_i[0]};
      second <= first[9:5] * first[4:0];
      third  <= second[5:3] ^ second[2:0];
    end
  end
endmodule
"""


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    """Makes an RTL folder of the toy, with one piece of text replaced."""
    source = TOY.replace("PARAMETERS", ", ".join(f"parameter {name} = 0" for name in PARAMETERS))

    def make(old="", new=""):
        folder = tmp_path_factory.mktemp("rtl")
        (folder / "files.f").write_text("toy.sv\n")
        (folder / "toy.sv").write_text(source.replace(old, new))
        return folder

    return make


@pytest.fixture(scope="module")
def report(mfmasim, toy):
    return mfmasim.json("synth", UNIT, "--rtl", toy())


def column(report, key):
    return [stage[key] for stage in report["stages"]]


def stand_in(folder, tool, otherwise):
    """A PATH whose `tool` tells its true version, and does `otherwise` in place of any work."""
    script = folder / tool
    script.write_text(
        f'#!/bin/sh\ncase $1 in -V|*-version) exec {shutil.which(tool)} "$@";; esac\n{otherwise}\n'
    )
    script.chmod(0o755)
    return {"PATH": f"{folder}:{os.environ['PATH']}"}


def test_stages_are_found_from_the_structure(report):
    assert column(report, "name") == ["multiply", "sum", "wrap", "handshake"]
    assert column(report, "flip_flops") == [10, 6, 3, 3]
    assert max(column(report, "delay_ns")) == report["stages"][1]["delay_ns"] == report["delay_ns"]
    assert max(column(report, "area")) == report["stages"][1]["area"]
    assert min(column(report, "delay_ns")) > 0


def test_stages_add_up_to_what_yosys_counts_in_the_netlist(mfmasim, toy, report, tmp_path):
    mfmasim.json("synth", UNIT, "--rtl", toy(), "--netlist", tmp_path / "n.v")
    script = f"read_verilog n.v; stat -liberty {LIBERTY}"
    stat = subprocess.check_output(["yosys", "-p", script], cwd=tmp_path, text=True)
    area = float(re.search(r"Chip area.*: (\S+)", stat)[1]) / 1e6

    assert sum(column(report, "area")) == pytest.approx(area) == report["area"]
    assert sum(column(report, "cells")) == report["cells"]
    assert report["cells"] == int(re.search(r"Number of cells: +(\d+)", stat)[1])


def test_paths_from_the_inputs_count(mfmasim, toy):
    rtl = toy("{a_i[4:0], b_i[3:0], c_i[0]}", "a_i * b_i * c_i[9:0]")
    report = mfmasim.json("synth", UNIT, "--rtl", rtl)
    assert report["delay_ns"] == report["stages"][0]["delay_ns"]


def test_stages_of_another_depth_are_numbered(mfmasim, toy):
    report = mfmasim.json("synth", UNIT, "--rtl", toy("32'(third)", "32'(second)"))
    assert column(report, "name") == ["1", "2", "handshake"]


def test_text_gives_the_same_figures(mfmasim, toy, report):
    text = mfmasim("synth", UNIT, "--rtl", toy()).stdout
    assert f"critical path  {report['delay_ns']:.3f} ns" in text
    assert f"{1000 / report['delay_ns']:.1f} MHz" in text
    assert re.findall(r"^(\w+) .* critical$", text, re.M) == ["sum"]


def test_only_a_changed_input_runs_the_tools_again(mfmasim, toy, report, tmp_path):
    env = stand_in(tmp_path, "yosys", "echo ran again; exit 1")
    assert mfmasim.json("synth", UNIT, "--rtl", toy(), env=env) == report

    (tmp_path / "other.lib").write_text(LIBERTY.read_text().replace("area : 16", "area : 17"))
    for arguments in (
        [UNIT, "--rtl", toy("^", "&")],
        [UNIT + ",saturate=1", "--rtl", toy()],
        [UNIT, "--rtl", toy(), "--liberty", tmp_path / "other.lib"],
    ):
        assert "ran again" in mfmasim("synth", *arguments, env=env).stderr


def test_liberty_with_an_odd_path_other_buffers_and_other_units(mfmasim, toy, report, tmp_path):
    """The same tables, read in units of 100 ps, make a library ten times as fast."""
    text = LIBERTY.read_text().replace("BUFX", "buf_").replace('"1ns"', '"100ps"')
    path = tmp_path / 'my "cells"; [it\'s] $here.lib'
    path.write_text("\ufeff" + text, newline="\r\n")
    env = {"MFMASIM_CACHE": str(tmp_path / "a cache")}

    fast = mfmasim.json("synth", UNIT, "--rtl", toy(), "--liberty", path, env=env)
    assert fast["delay_ns"] == pytest.approx(report["delay_ns"] / 10, rel=0.25)
    assert fast["area"] == pytest.approx(report["area"], rel=0.25)


def test_a_library_may_have_flip_flops_that_yosys_skips(mfmasim, toy, report, tmp_path):
    scan = """cell (SCAN) { area : 200; ff (S, SN) { clocked_on : "CLK"; next_state : "D&!E|T&E"; }
      pin (CLK) { direction : input; } pin (D) { direction : input; } pin (E) { direction : input; }
      pin (T) { direction : input; } pin (Q) { direction : output; function : "S"; } }"""
    path = tmp_path / "scan.lib"
    path.write_text(LIBERTY.read_text().replace("cell (BUFX2)", scan + "\ncell (BUFX2)"))
    assert "SCAN" in path.read_text()
    assert mfmasim.json("synth", UNIT, "--rtl", toy(), "--liberty", path) == report


def test_a_warning_of_yosys_is_an_error_and_keeps_the_old_netlist(mfmasim, toy, tmp_path):
    netlist = tmp_path / "n.v"
    netlist.write_text("old")
    result = mfmasim("synth", UNIT, "--rtl", toy("c_i[0]", "typo"), "--netlist", netlist)
    assert result.returncode == 2 and "typo" in result.stderr
    assert list(tmp_path.iterdir()) == [netlist] and netlist.read_text() == "old"


def test_an_error_of_opensta_is_noticed_though_it_exits_with_0(mfmasim, toy, tmp_path):
    env = stand_in(tmp_path, "sta", "echo Error: no such cell")
    result = mfmasim("synth", UNIT, "--rtl", toy("^", "|"), env=env)
    assert result.returncode == 2 and "no such cell" in result.stderr


@pytest.mark.parametrize(
    "target", ["ecp5", "ice40", pytest.param("xilinx", marks=pytest.mark.soak)]
)
def test_fpga_counts_are_of_the_unit_alone(mfmasim, toy, target):
    report = mfmasim.json("synth", UNIT, "--rtl", toy(), "--target", target)
    assert report["area"] == report["luts"] >= 3
    assert report["flip_flops"] == 22
    assert report["dsps"] == (target == "ecp5")  # for Xilinx, Yosys finds the product too narrow
    assert 20 < report["fmax_mhz"] < 500 if target == "ice40" else report["fmax_mhz"] is None


@pytest.mark.soak
def test_a_product_of_bytes_takes_one_xilinx_dsp(mfmasim):
    assert mfmasim.json("synth", UNIT, "--target", "xilinx")["dsps"] == 1


@pytest.mark.soak
def test_a_unit_that_nextpnr_cannot_place_keeps_its_counts(mfmasim, toy):
    chain = "logic [7999:0] chain; always_ff @(posedge clk_i) chain <= {chain[7998:0], c_i[0]};"
    rtl = toy()
    source = (rtl / "toy.sv").read_text().replace("c_i[0]", "chain[7999]")
    (rtl / "toy.sv").write_text(source.replace("always_ff", chain + "always_ff"))
    report = mfmasim.json("synth", UNIT, "--rtl", rtl, "--target", "ice40")
    assert (report["flip_flops"], report["fmax_mhz"]) == (8022, None)
    assert "does not fit" in mfmasim("synth", UNIT, "--rtl", rtl, "--target", "ice40").stdout


@pytest.mark.parametrize("used, status", [(214, 2), (7680, 2), (7681, 0)])
def test_only_a_full_device_excuses_a_failed_placement(mfmasim, toy, tmp_path, used, status):
    log = f"Info: Device utilisation:\\nInfo: \\t ICESTORM_LC: {used:5}/ 7680   100%%\\n"
    failure = f"printf '{log}' > placed.log; echo ERROR: Unable to place cell; exit 255"
    env = stand_in(tmp_path, "nextpnr-ice40", failure) | {"MFMASIM_CACHE": str(tmp_path / "cache")}
    result = mfmasim("synth", UNIT, "--rtl", toy(), "--target", "ice40", env=env)
    assert result.returncode == status
    assert ("does not fit" in result.stdout) == (status == 0)
    assert ("Unable to place cell" in result.stderr) == (status == 2)
