"""The SystemVerilog package and its example, against an installation."""

import os
import re
import resource
import runpy
import shutil
import subprocess

import pytest
from checkout import TESTBENCH

EXAMPLES = TESTBENCH / "examples"
FAULTS = {fault.name: fault for fault in runpy.run_path(EXAMPLES / "dut" / "faults.py")["FAULTS"]}
UNOPTIMISED = "OPT_FAST=-O0 OPT_GLOBAL=-O0"

# 33 scale blocks of 32 ones, more than one call takes. The first is halved, and the last has scales
# of 8 and 2: the sum is 16 + 31 * 32 + 512 + c, with c = 48.
SCALED = """mfmasim_pkg::mfmasim_unit #(4224, 4224, 32, 264) mx;
initial begin
  mx = new("cdna4.e2m1.mx");
  $display("scaled %h", mx.dot_scaled({1056{4'h2}}, {1056{4'h2}}, {8'h82, {31{8'h7f}}, 8'h7e},
                                      {8'h80, {32{8'h7f}}}, 32'h42400000));
end
"""


def run(*command, **env):
    """Status and output. $fatal aborts, and must leave no core file."""
    done = subprocess.run(
        command,
        env={**os.environ, **{name: str(value) for name, value in env.items()}},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CORE, (0, 0)),
    )
    return done.returncode, done.stdout


@pytest.fixture(scope="module")
def prefix(mfmasim, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dpi")
    status, output = run("cmake", "--install", mfmasim.path.parent, "--prefix", folder)
    assert status == 0, output
    for name in ("dpi", "dut"):
        shutil.copytree(EXAMPLES / name, folder / name, ignore=shutil.ignore_patterns("obj_dir"))
    return folder


def make(prefix, *variables, flags=UNOPTIMISED):
    (package,) = prefix.rglob("mfmasim.pc")
    command = ["make", "-C", prefix / "dpi", *variables]
    return run(*command, PKG_CONFIG_PATH=package.parent, MAKEFLAGS=flags)


@pytest.fixture(scope="module")
def example(prefix):
    status, output = make(prefix)
    assert status == 0, output
    return prefix / "dpi" / "obj_dir" / "Vdot8_tb"


@pytest.fixture(scope="module")
def same_runtime(example):
    """Flags for make that link the example's Verilator runtime, and compile no other."""
    objects = "\\ ".join(map(str, example.parent.glob("verilated*.o")))
    return f"{UNOPTIMISED} VK_GLOBAL_OBJS= LOADLIBES={objects}"


def test_example_passes(example):
    status, output = run(example)
    assert status == 0 and "10000 passed, 0 failed\n" in output


def test_example_fails_on_a_planted_fault(prefix, same_runtime, tmp_path):
    design = FAULTS["truncation_for_round_down"].plant(tmp_path)
    status, output = make(prefix, f"DUT={design}", f"BUILD={tmp_path}", flags=same_runtime)
    assert status != 0 and re.search(
        r"expected \w{8}, got \w{8}\n\d+ passed, [1-9]", output
    ), output


@pytest.mark.parametrize(
    "argument, cause",
    [
        ("+unit=cdna3.f16,align_bits=25", "the design has not passed"),
        ("+count=0", "the design has not passed"),
        ("+unit=cdan3.f16", "did you mean 'cdna3.f16'"),
        ("+unit=cdna2.f64", "needs widths of k * 64, k * 64 and 64, not 128, 128 and 32"),
    ],
)
def test_example_stops_with_a_cause(example, argument, cause):
    status, output = run(example, argument)
    assert status != 0 and cause in output


def longest_row(mfmasim, unit):
    """The buses a, b, c and d, in hex, of a row whose result is a number."""
    lines = mfmasim("gen", unit, "--count", 200).stdout.splitlines()
    rows = [line.split("#")[0].split("|") for line in lines if "|" in line]
    rows = [row for row in rows if not re.match(r" (7f|ff|7c|fc)", row[3])]
    return ["".join(reversed(field.split())) for field in max(rows, key=lambda row: len(row[0]))]


def test_buses_of_any_format_and_length(mfmasim, prefix, same_runtime, tmp_path):
    units = ["cdna2.f64", "cdna3.i8", "cdna3.f16,b=bf8,block=3", "ampere.f16.f16"]
    units += ["hopper_sync.e4m3.f16", "cdna3.f16,family=fixed"]
    rows = [longest_row(mfmasim, unit) for unit in units]
    text = "module top;\n"
    for i, (unit, row) in enumerate(zip(units, rows)):
        widths = ", ".join(str(4 * len(bus)) for bus in row[:3])
        buses = ", ".join(f"{4 * len(bus)}'h{bus}" for bus in row[:3])
        text += f"mfmasim_pkg::mfmasim_unit #({widths}) u{i};\n"
        text += f'initial begin u{i} = new("{unit}"); $display("{i} %h", u{i}.dot({buses})); end\n'
    text += SCALED
    (tmp_path / "top.sv").write_text(text + "initial #1 $finish;\nendmodule\n")

    (library,) = prefix.rglob("libmfmasim.so")
    sources = [prefix / "include" / "mfmasim_pkg.sv", tmp_path / "top.sv", library]
    options = ["--binary", "--Mdir", tmp_path, "-o", "top", "-MAKEFLAGS", "CXX=g++ LINK=g++"]
    status, output = run("verilator", *options, *sources, MAKEFLAGS=same_runtime)
    assert status == 0, output
    _, output = run(tmp_path / "top", LD_LIBRARY_PATH=library.parent)
    expected = [f"{i} {row[3]}" for i, row in enumerate(rows)] + ["scaled 44c40000"]
    assert sorted(output.splitlines()[: len(expected)]) == expected
