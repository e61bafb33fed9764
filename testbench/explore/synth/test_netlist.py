"""The gates that `synth` prices compute what the vectors say.

Verilator runs each netlist on models that Yosys derives from the liberty file. The expected results
are the vector files' own.
"""

import re
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import pytest

HERE = Path(__file__).resolve().parent
LIBERTY = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib"

REAL = ["cdna3.f32", "cdna2.bf16", "cdna3.f16", "volta.f16", "cdna1.i8"]
TINY_EXACT = "cdna1.f16,a=ieee-e3m2,b=ieee-e3m2,out=ieee-e4m5"
TINY_PAIRWISE = "cdna2.f16,a=ieee-e2m1,b=ieee-e3m2,out=ieee-e4m3"
TINY_LATE = (
    "cdna3.f16,a=ieee-e3m2,b=ieee-e3m2,out=ieee-e5m4,block=2,"
    "align_bits=5,sum_bits=7,c_bits=5,norm_bits=7"
)

INSTANCE = """
if (1) begin : g_{name}
  logic rst_ni, valid_i, ready_o, valid_o, ready_i;
  logic [{a}-1:0] a_i;
  logic [{b}-1:0] b_i;
  logic [{out}-1:0] c_i, d_o;
  {name} u_netlist (.*);
  netlist_driver #("{name}", {a}, {b}, {out}) u_driver (.done(done[{number}]), .*);
end"""


class Trial(NamedTuple):
    parameters: dict
    netlist: str
    rows: list  # of a, b, c and the word for d

    def bits(self, port):
        """A format is 'hKPPEEFF: kind, then ignored, exponent and fraction bits."""
        return 1 + sum(self.parameters[f"{port}Format"].to_bytes(4, "big")[1:])

    def blocks(self, values, port):
        block, bits = self.parameters["Block"], self.bits(port)
        starts = range(0, len(values), block)
        pieces = (values[slice(start, start + block)] for start in starts)
        return [sum(x << k * bits for k, x in enumerate(piece)) for piece in pieces]

    def stimulus(self):
        for a, b, c, _ in self.rows:
            for index, pair in enumerate(zip(self.blocks(a, "A"), self.blocks(b, "B"))):
                yield "{:x} {:x} {:x} {:x}\n".format(index > 0, *pair, c)

    def matches(self, result, expected):
        _, _, exp_bits, frac_bits = self.parameters["OutFormat"].to_bytes(4, "big")
        magnitude = result % 2 ** (exp_bits + frac_bits)
        if expected == "nan":
            return magnitude > (2**exp_bits - 1) << frac_bits
        return magnitude == 0 if expected == "zero" else result == int(expected, 16)

    def failures(self, results):
        """The rows whose last block has a wrong result."""
        assert len(results) == len(list(self.stimulus()))
        wrong, blocks = [], 0
        for row in self.rows:
            blocks += len(self.blocks(row[0], "A"))
            if not self.matches(results[blocks - 1], row[3]):
                wrong.append((row, f"{results[blocks - 1]:x}"))
        return wrong


def shared_rows(shared, unit):
    rows = []
    for path in sorted((shared / "vectors").rglob("*.vec")):
        section = None
        for line in path.read_text().lower().splitlines():
            line = line.partition("#")[0].strip()
            if line.startswith("unit:"):
                section = line.split()[1]
            elif section == unit and "|" in line and ":" not in line and "?" not in line:
                *inputs, d = line.split("|")
                a, b, (c,) = ([int(word, 16) for word in part.split()] for part in inputs)
                rows.append((a, b, c, d.strip()))
    assert rows
    return rows


def trial_of(mfmasim, shared, unit, folder):
    netlist = folder / "netlist.v"
    mfmasim.json("synth", unit, "--netlist", netlist)
    parameters = mfmasim.json("units", unit)["rtl_parameters"]
    return Trial(parameters, netlist.read_text(), shared_rows(shared, unit))


def run(folder, *command):
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def simulate(trials, folder):
    """Each trial's failures. One build serves them all, as it takes longer than they run."""
    names = [f"netlist{number}" for number in range(len(trials))]
    source = ["module bench (input logic clk_i, output logic all_done);"]
    source += [f"logic [{len(trials)}-1:0] done;", "assign all_done = &done;"]
    for number, (name, trial) in enumerate(zip(names, trials)):
        a, b = (trial.parameters["Block"] * trial.bits(port) for port in "AB")
        source.append(INSTANCE.format(name=name, number=number, a=a, b=b, out=trial.bits("Out")))
        (folder / f"{name}.txt").write_text("".join(trial.stimulus()))
        (folder / f"{name}.v").write_text(trial.netlist.replace("mfma_dot(", f"{name}("))
    (folder / "bench.sv").write_text("\n".join([*source, "endmodule\n"]))

    run(folder, "yosys", "-p", f"read_liberty -ignore_miss_func {LIBERTY}; write_verilog cells.v")
    options = "--cc --exe --build --top-module bench -Wno-fatal -Wno-lint --x-initial unique"
    make = "OPT_FAST=-O0 OPT_GLOBAL=-O0 VM_PARALLEL_BUILDS=0"
    files = ["bench.sv", "cells.v", HERE / "netlist_driver.sv", HERE / "netlist_clock.cpp"]
    run(folder, "verilator", *options.split(), "-MAKEFLAGS", make, *files, *names)

    results = defaultdict(list)
    for name, result in re.findall(r"^(netlist\d+) (\w+)$", run(folder, "obj_dir/Vbench"), re.M):
        results[name].append(int(result, 16))
    return [trial.failures(results[name]) for name, trial in zip(names, trials)]


def with_one_wrong_gate(trial):
    gates = list(re.finditer("XNOR2X1", trial.netlist))
    start, end = gates[len(gates) // 2].span()
    return trial._replace(netlist=trial.netlist[:start] + "XOR2X1" + trial.netlist[end:])


def test_tiny_netlist_passes_the_shared_vectors_and_fails_with_one_wrong_gate(
    mfmasim, shared, tmp_path
):
    trial = trial_of(mfmasim, shared, TINY_LATE, tmp_path)
    sound, faulty = simulate([trial, with_one_wrong_gate(trial)], tmp_path)
    assert sound == [] and faulty


@pytest.mark.soak
@pytest.mark.parametrize("unit", REAL + [TINY_EXACT, TINY_PAIRWISE])
def test_netlist_passes_the_shared_vectors(mfmasim, shared, unit, tmp_path):
    trial = trial_of(mfmasim, shared, unit, tmp_path)
    assert simulate([trial], tmp_path) == [[]]
    print(f"{unit}: {len(trial.rows)} rows")


def test_the_real_units_cover_every_family(mfmasim):
    units = [unit for unit in mfmasim.json("units")["units"] if unit["listed"]]
    families = {unit["unit"]: unit["parameters"]["family"] for unit in units}
    assert {families[unit] for unit in REAL} == set(families.values())
