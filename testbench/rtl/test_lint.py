"""The RTL in each tool that must accept it: Verilator's lint, Icarus and Yosys."""

import re
import shlex
import subprocess

import pytest
from checkout import RTL

SOURCES = (RTL / "files.f").read_text().split()
OK = (0, "")  # a tool succeeded and said nothing

# One for each datapath.
PRESETS = [
    "cdna1.f16",
    "cdna2.f16",
    "cdna3.f16",
    "cdna3.fp8_bf8",
    "cdna3.f32",
    "cdna3.f64",
    "cdna3.i8",
    "ampere.tf32",
]

# One for each datapath, small enough to synthesize down to gates in a second.
TINY = "a=ieee-e2m1,b=ieee-e3m2,out=ieee-e3m2"
SMALL = [
    f"cdna1.f16,{TINY},block=3",
    f"cdna1.f32,{TINY},round=ro",
    f"cdna2.f16,{TINY},block=2,saturate=1",
    f"cdna3.f16,{TINY},block=4,groups=2,align_bits=3,sum_bits=2,c_bits=4,norm_bits=1",
    f"volta.f16,{TINY},block=2,align_bits=4,exp_floor=-1",
    "cdna3.i8,block=1,saturate=1",
]

# Widths at their limits, and in unusual relations to each other.
AWKWARD = [
    "cdna1.f16,a=bf8,b=ieee-e3m23,out=ieee-e2m40,block=5,out_bits=1",
    "cdna1.f32,a=ieee-e2m1,b=e4m3,out=ieee-e8m40,flush=1",
    "cdna2.f16,a=fp8,b=bf16,out=ieee-e2m1,block=1,round=ru",
    "cdna3.bf16,out=ieee-e2m1,block=3,groups=3,align_bits=56,sum_bits=1,c_bits=56,c_cutoff=255",
    "cdna3.f16,block=1,align_bits=1,sum_bits=56,c_bits=1,norm_bits=56,merge_round=rna,c_cutoff=0",
    "hopper.e4m3,block=7,align_bits=1,align_round=rne,exp_floor=512",
    "cdna1.f32,a=e2m1,b=e3m2,out=e5m2,nan=ieee",
    "cdna3.f16,a=e2m3,b=e2m1,nan=ieee",
    "ieee.f16,block=2,round=rd",
    "volta.f16.f16,a=f32,b=f32,block=1,align_bits=56,align_round=ru,exp_floor=-512",
]

# The widest accumulator, which only the lint gets through quickly.
WIDEST = "cdna1.bf16,a=f32,b=f32,out=ieee-e8m40,block=64"

F64, XF32, FP8, E2M1 = 0x0000B34, 0x00D080A, 0x1000403, 0x4000201

# Changes to the defaults, which give cdna3.f16, and a word that the error must contain.
ILLEGAL = [
    ({"Family": 99}, "Family"),
    ({"Block": 65}, "Block"),
    ({"Family": 1, "Block": 6}, "Block"),
    ({"Family": 4}, "AFormat"),
    ({"OutFormat": XF32, "OutBits": 10}, "OutFormat"),
    ({"OutFormat": FP8, "OutBits": 3}, "OutFormat"),
    ({"Family": 0, "AFormat": F64, "BFormat": F64, "OutFormat": F64}, "AFormat"),
    ({"Flush": 2}, "Flush"),
    ({"NanPositive": 2}, "Nan"),
    ({"Ieee": 2}, "Ieee"),
    ({"OutFormat": E2M1, "OutBits": 1}, "OutFormat"),
    ({"OutBits": 24}, "OutBits"),
    ({"Round": 6}, "Round"),
    ({"AlignBits": 57}, "AlignBits"),
    ({"Groups": 3}, "Groups"),
    ({"NormBits": 0}, "NormBits"),
    ({"CCutoff": -2}, "CCutoff"),
    ({"Family": 3, "ExpFloor": -513}, "ExpFloor"),
]

BENCH = """
module bench;
  logic clk = 0, rst_n = 0, valid = 0, done;
  logic [{a_width}-1:0] a;
  logic [{b_width}-1:0] b;
  logic [{out_width}-1:0] c, d;

  mfma_dot {overrides} u_dot (
    .clk_i(clk), .rst_ni(rst_n), .valid_i(valid), .ready_o(), .a_i(a), .b_i(b), .c_i(c),
    .valid_o(done), .ready_i(1'b1), .d_o(d)
  );

  task tick;
    #1 clk = 1;
    #1 clk = 0;
  endtask

  // Runs one block, whose result becomes the next block's c.
  task block;
    valid = 1;
    tick;
    valid = 0;
    while (!done) tick;
    c = d;
  endtask

  initial begin
    tick;
    rst_n = 1;
{steps}
  end
endmodule
"""


def run(*command):
    """Returns the exit status and all the output of a tool, and prints how to repeat it."""
    command = [str(word) for word in command]
    print(f"cd {shlex.quote(str(RTL))} && {shlex.join(command)}")
    done = subprocess.run(
        command, cwd=RTL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=900
    )
    return done.returncode, done.stdout


def verilator(parameters, *options):
    overrides = [f"-G{name}={value}" for name, value in parameters.items()]
    options = ["--lint-only", "-Wall", "--top-module", "mfma_dot", *options]
    return run("verilator", *options, *overrides, *SOURCES)


def icarus(parameters):
    overrides = [f"-Pmfma_dot.{name}={value}" for name, value in parameters.items()]
    return run("iverilog", "-g2012", "-Wall", "-tnull", "-s", "mfma_dot", *overrides, *SOURCES)


def yosys(parameters, flow):
    # chparam cannot read a minus sign.
    overrides = [f"-set {name} 32'sh{value % 2**32:x}" for name, value in parameters.items()]
    script = [
        f"read_verilog -sv -defer {' '.join(SOURCES)}",
        f"chparam {' '.join(overrides)} mfma_dot",
        "hierarchy -check -top mfma_dot",
        flow,
        "check -assert",
        "select -assert-none t:*latch* t:*LATCH*",
    ]
    return run("yosys", "-q", "-e", ".*", "-p", "; ".join(script))


def stored_bits(format_code):
    """A format is 'hKPPEEFF: kind, then ignored, exponent and fraction bits."""
    return 1 + sum(format_code.to_bytes(4, "big")[1:])


def read_rows(text):
    """Each row of a vector file, as lists of numbers: a, b, c and d."""
    lines = (line.partition("#")[0] for line in text.splitlines())
    rows = (line.split("|") for line in lines if "|" in line and ":" not in line)
    return [[[int(word, 16) for word in part.split()] for part in row] for row in rows]


def bench(parameters, overrides, rows):
    """The source of a bench that prints the result of each row."""
    block = parameters["Block"]
    a_bits, b_bits, out_bits = (stored_bits(parameters[f"{x}Format"]) for x in ("A", "B", "Out"))

    def literal(values, bits):
        return f"{len(values) * bits}'h{sum(x << k * bits for k, x in enumerate(values)):x}"

    steps = []
    for a, b, c, _ in rows:
        steps.append(f"c = {literal(c, out_bits)};")
        for k in range(0, len(a), block):
            steps.append(f"a = {literal(a[k:][:block], a_bits)};")
            steps.append(f"b = {literal(b[k:][:block], b_bits)};")
            steps.append("block;")
        steps.append('$display("%0h", c);')

    widths = dict(a_width=block * a_bits, b_width=block * b_bits, out_width=out_bits)
    return BENCH.format(overrides=overrides, steps="\n".join(steps), **widths)


def assert_icarus_gives(rows, bench_source, design, folder):
    source, program = folder / "bench.sv", folder / "bench.vvp"
    source.write_text(bench_source)
    assert run("iverilog", "-g2012", "-Wall", "-s", "bench", "-o", program, *design, source) == OK

    status, output = run("vvp", program)
    assert (status, output.split()) == (0, [f"{d[0]:x}" for *_, d in rows])


@pytest.fixture
def rows(mfmasim, unit):
    """A few cases, with the C model's results."""
    count = 40
    rows = read_rows(mfmasim("gen", unit, "--count", str(count), "--seed", "1").stdout)
    assert len(rows) == count
    return rows


@pytest.fixture
def parameters(mfmasim, unit):
    return mfmasim.json("units", unit)["rtl_parameters"]


def test_file_list_names_every_source_with_the_package_first():
    assert SOURCES[0] == "mfma_pkg.sv"
    listed = [name for names in RTL.rglob("files.f") for name in names.read_text().split()]
    assert sorted(listed) == sorted(str(path.relative_to(RTL)) for path in RTL.rglob("*.sv"))


@pytest.mark.parametrize("trace", ["-UMFMA_TRACE", "-DMFMA_TRACE"])
@pytest.mark.parametrize("unit", PRESETS + SMALL + AWKWARD + [WIDEST])
def test_verilator_has_no_warning(parameters, trace):
    status, output = verilator(parameters, trace)
    assert status == 0 and "%Warning" not in output, output


@pytest.mark.parametrize("unit", PRESETS + SMALL + AWKWARD)
def test_icarus_agrees_with_the_c_model(parameters, rows, tmp_path):
    overrides = ", ".join(f".{name}({value})" for name, value in parameters.items())
    assert_icarus_gives(rows, bench(parameters, f"#({overrides})", rows), SOURCES, tmp_path)


@pytest.mark.parametrize("unit", PRESETS + AWKWARD)
def test_yosys_elaborates_a_netlist_that_agrees_with_the_c_model(parameters, rows, tmp_path):
    netlist = tmp_path / "netlist.v"
    assert yosys(parameters, f'proc; flatten; opt_clean -purge; write_verilog "{netlist}"') == OK
    assert_icarus_gives(rows, bench(parameters, "", rows), [netlist], tmp_path)


@pytest.mark.parametrize(
    "unit", SMALL + [pytest.param(unit, marks=pytest.mark.soak) for unit in PRESETS]
)
def test_yosys_synthesizes_with_no_latch_or_warning(parameters):
    assert yosys(parameters, "synth -flatten -top mfma_dot") == OK


@pytest.mark.parametrize("tool", ["verilator", "icarus", "yosys"])
@pytest.mark.parametrize("changes, culprit", ILLEGAL, ids=[str(changes) for changes, _ in ILLEGAL])
def test_illegal_parameter_stops_the_build_and_is_named(tool, changes, culprit):
    tools = {"verilator": verilator, "icarus": icarus, "yosys": lambda x: yosys(x, "proc")}
    status, output = tools[tool](changes)
    assert status != 0
    assert re.search(rf"mfma_illegal_\w*{culprit}", output), output
