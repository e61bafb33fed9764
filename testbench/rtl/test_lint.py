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
    f"cdna3.f16,{TINY},block=4,groups=2,group_by=run,align_bits=3,merge_bits=5,widen=1",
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
    "cdna3.f16,a=bf8,block=2,widen=1,align_bits=56,merge_bits=1,merge_round=ru",
    "volta.f16.f16,a=f32,b=f32,block=1,align_bits=56,align_round=ru,exp_floor=-512",
]

# Units that need mfma_unit. The first four synthesize in seconds.
STREAMING = [
    f"cdna3.f16,{TINY},family=fixed,block=2,acc_msb=3,acc_lsb=-2,acc_clamp=1,promote=4",
    f"volta.f16,{TINY},block=2,align_bits=4,acc=ieee-e2m3,promote=2,promote_round=sr",
    f"cdna1.f32,{TINY},round=sr,random_bits=1",
    f"cdna2.f16,{TINY},block=1,acc=ieee-e4m1",
    "cdna3.f16,family=fixed",
    "cdna3.f16,family=fixed,block=1,acc_msb=41,acc_lsb=40,align_round=ru,promote_round=sr",
    "cdna3.f16,block=2,acc=bf16,round=sr,random_bits=32,promote=6",
    "cdna3.f64,promote=3,round=sr,promote_round=sr,random_bits=32",
    "cdna4.e4m3_e2m1.mx,block=4",
    "blackwell.e5m2.mx,block=2,out=ieee-e2m1",
    "cdna3.f16,family=fixed,block=2,acc_msb=8,acc_lsb=-8,scale_block=4",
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
    ({"Family": 5}, "Family"),
    ({"MergeBits": 57}, "MergeBits"),
    ({"Widen": 1, "AFormat": XF32}, "Widen"),
    ({"RandomBits": 8, "ScaleBlock": 12}, "ScaleBlock"),
    ({"RandomBits": 8, "Family": 5, "ScaleBlock": 8}, "ScaleBlock"),
    ({"RandomBits": 33}, "RandomBits"),
    ({"RandomBits": 8, "Family": 1, "Round": 6}, "Round"),
    ({"RandomBits": 8, "Acc": FP8, "OutBits": 3}, "OutFormat"),
    ({"RandomBits": 8, "Promote": 12}, "Promote"),
    ({"RandomBits": 8, "Family": 5, "AccMsb": 0, "AccLsb": 0}, "AccMsb"),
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

# Prints the result of each row, and then the clocks on which a block was kept waiting.
STREAM_BENCH = """
module bench;
  logic clk = 0, rst_n = 0, valid = 0, last, ready, done;
  logic [{a_width}-1:0] a;
  logic [{b_width}-1:0] b;
  logic [{out_width}-1:0] c, d;
  logic [{random_width}-1:0] random;
  logic [{row_width}-1:0] row = 0;
  logic [7:0] scale_a, scale_b;
  int waits = 0;

  mfma_unit {overrides} u_unit (
    .clk_i(clk), .rst_ni(rst_n), .valid_i(valid), .ready_o(ready), .a_i(a), .b_i(b), .c_i(c),
    .last_i(last), .random_i(random), .row_i(row), .valid_o(done), .ready_i(1'b1), .d_o(d),
    .scale_a_i(scale_a), .scale_b_i(scale_b)
  );

  task tick;
    if (rst_n && done) $display("%0h", d);
    #1 clk = 1;
    #1 clk = 0;
  endtask

  task block;
    valid = 1;
    #1 while (!ready) begin
      waits++;
      tick;
    end
    tick;
    valid = 0;
  endtask

  initial begin
    tick;
    rst_n = 1;
{steps}
    repeat (32) tick;
    $display("%0d", waits);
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


def top_of(parameters):
    return "mfma_unit" if "RandomBits" in parameters else "mfma_dot"


def verilator(parameters, *options):
    overrides = [f"-G{name}={value}" for name, value in parameters.items()]
    options = ["--lint-only", "-Wall", "--top-module", top_of(parameters), *options]
    return run("verilator", *options, *overrides, *SOURCES)


def icarus(parameters):
    top = top_of(parameters)
    overrides = [f"-P{top}.{name}={value}" for name, value in parameters.items()]
    return run("iverilog", "-g2012", "-Wall", "-tnull", "-s", top, *overrides, *SOURCES)


def yosys(parameters, flow):
    # chparam cannot read a minus sign.
    overrides = [f"-set {name} 32'sh{value % 2**32:x}" for name, value in parameters.items()]
    script = [
        f"read_verilog -sv -defer {' '.join(SOURCES)}",
        f"chparam {' '.join(overrides)} {top_of(parameters)}",
        f"hierarchy -check -top {top_of(parameters)}",
        flow,
        "check -assert",
        "select -assert-none t:*latch* t:*LATCH*",
    ]
    return run("yosys", "-q", "-e", ".*", "-p", "; ".join(script))


def stored_bits(format_code):
    """A format is 'hKPPEEFF: kind, then ignored, exponent and fraction bits."""
    return 1 + sum(format_code.to_bytes(4, "big")[1:])


def read_rows(text):
    """Each row of a vector file, as lists of numbers: a, b, c, any scales of a and b, and d."""
    lines = (line.partition("#")[0] for line in text.splitlines())
    rows = (re.split(r"[|*]", line) for line in lines if "|" in line and ":" not in line)
    orders = {4: (0, 1, 2, 3), 6: (0, 2, 4, 1, 3, 5)}
    return [[[int(word, 16) for word in row[n].split()] for n in orders[len(row)]] for row in rows]


def literal(values, bits):
    return f"{len(values) * bits}'h{sum(x << k * bits for k, x in enumerate(values)):x}"


def bench(parameters, overrides, rows):
    """The source of a bench that prints the result of each row."""
    block = parameters["Block"]
    a_bits, b_bits, out_bits = (stored_bits(parameters[f"{x}Format"]) for x in ("A", "B", "Out"))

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


def mix(h):
    """The hash of docs/arithmetic.md."""
    h %= 2**32
    for shift, factor in ((16, 0x85EBCA6B), (13, 0xC2B2AE35), (16, 1)):
        h = (h ^ h >> shift) * factor % 2**32
    return h


def stream(described, rows, folder, turns=1):
    """Runs rows through mfma_unit in Icarus, `turns` in rotation. Returns results and waits."""
    parameters = described["rtl_parameters"]
    block, bits, golden = parameters["Block"], parameters["RandomBits"], 0x9E3779B9
    a_bits, b_bits, out_bits = (stored_bits(parameters[f"{x}Format"]) for x in ("A", "B", "Out"))
    in_loop = "promote_add" in described["stages"] and parameters["Family"] != 5
    loop = described["latency"] - 3 if in_loop else 1

    def steps(number, a, b, c, *rest):
        for t, k in enumerate(range(0, len(a), block)):
            scales = [side[k // parameters["ScaleBlock"]] for side in rest[:-1]] or [0, 0]
            draws = [mix(mix(mix(mix(golden))) + golden * (2 * t + n)) >> 32 - bits for n in (1, 2)]
            yield (
                f"a = {literal(a[k:][:block], a_bits)}; b = {literal(b[k:][:block], b_bits)}; "
                f"c = {literal(c, out_bits)}; random = {literal(draws, bits)}; "
                f"scale_a = {scales[0]}; scale_b = {scales[1]}; "
                f"last = {int(k + block >= len(a))}; row = {number}; block;"
            )

    groups = (enumerate(rows[first:][:turns]) for first in range(0, len(rows), turns))
    rounds = (each for group in groups for each in zip(*(steps(n, *row) for n, row in group)))
    source, program = folder / "bench.sv", folder / "bench.vvp"
    source.write_text(
        STREAM_BENCH.format(
            overrides="#(" + ", ".join(f".{x}({value})" for x, value in parameters.items()) + ")",
            steps="\n".join(step for each in rounds for step in each),
            a_width=block * a_bits,
            b_width=block * b_bits,
            out_width=out_bits,
            random_width=2 * bits,
            row_width=max((loop - 1).bit_length(), 1),
        )
    )
    assert run("iverilog", "-g2012", "-Wall", "-s", "bench", "-o", program, *SOURCES, source) == OK
    *results, waits = run("vvp", program)[1].split()
    return [int(result, 16) for result in results], int(waits)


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


def sample(units):
    """Every third unit in CI, and the rest in the soak."""
    return [pytest.param(u, marks=pytest.mark.soak if i % 3 else ()) for i, u in enumerate(units)]


def test_file_list_names_every_source_with_the_package_first():
    assert SOURCES[0] == "mfma_pkg.sv"
    listed = [name for names in RTL.rglob("files.f") for name in names.read_text().split()]
    assert sorted(listed) == sorted(str(path.relative_to(RTL)) for path in RTL.rglob("*.sv"))


@pytest.mark.parametrize("trace", ["-UMFMA_TRACE", "-DMFMA_TRACE"])
@pytest.mark.parametrize("unit", PRESETS + SMALL + AWKWARD + STREAMING + [WIDEST])
def test_verilator_has_no_warning(parameters, trace):
    status, output = verilator(parameters, trace)
    assert status == 0 and "%Warning" not in output, output


@pytest.mark.parametrize("unit", PRESETS + SMALL + AWKWARD)
def test_icarus_agrees_with_the_c_model(parameters, rows, tmp_path):
    overrides = ", ".join(f".{name}({value})" for name, value in parameters.items())
    assert_icarus_gives(rows, bench(parameters, f"#({overrides})", rows), SOURCES, tmp_path)


@pytest.mark.parametrize("unit", sample(PRESETS + AWKWARD))
def test_yosys_elaborates_a_netlist_that_agrees_with_the_c_model(parameters, rows, tmp_path):
    netlist = tmp_path / "netlist.v"
    assert yosys(parameters, f'proc; flatten; opt_clean -purge; write_verilog "{netlist}"') == OK
    assert_icarus_gives(rows, bench(parameters, "", rows), [netlist], tmp_path)


@pytest.mark.parametrize("unit", STREAMING)
def test_icarus_agrees_with_the_c_model_on_mfma_unit(mfmasim, unit, rows, tmp_path):
    described = mfmasim.json("units", unit)
    if "promote_add" not in described["stages"]:  # the source would have to chain c itself
        rows = [row for row in rows if len(row[0]) <= described["rtl_parameters"]["Block"]]
    assert stream(described, rows, tmp_path)[0] == [d[0] for *_, d in rows]


@pytest.mark.parametrize(
    "unit, turns, waits",
    [
        ("cdna3.f16,family=fixed", 1, 0),
        ("cdna3.f16,family=fixed,promote=24", 1, 0),
        ("cdna3.f16,family=fixed,promote=8", 1, 6 * 11 * 2),
        ("cdna3.f16,promote=8", 6, 0),
        ("cdna3.f16,promote=8", 1, (6 * 12 - 1) * 5),
    ],
)
def test_a_block_goes_in_on_every_clock_that_the_loops_allow(mfmasim, unit, turns, waits, tmp_path):
    """Six rows of twelve blocks of ones, with c = 128, 129, ... in turn."""
    ones = [0x3C00] * 96
    rows = [[ones, ones, [0x43000000 + (n << 16)], None] for n in range(6)]
    sums = [0x43600000 + (n << 16) for n in range(6)]
    assert stream(mfmasim.json("units", unit), rows, tmp_path, turns) == (sums, waits)


@pytest.mark.parametrize("unit", STREAMING[4:])
def test_yosys_elaborates_mfma_unit(parameters):
    assert yosys(parameters, "proc; flatten; opt_clean") == OK


@pytest.mark.parametrize(
    "unit", SMALL + STREAMING[:4] + [pytest.param(unit, marks=pytest.mark.soak) for unit in PRESETS]
)
def test_yosys_synthesizes_with_no_latch_or_warning(parameters):
    assert yosys(parameters, f"synth -flatten -top {top_of(parameters)}") == OK


@pytest.mark.parametrize("tool", ["verilator", "icarus", "yosys"])
@pytest.mark.parametrize("changes, culprit", ILLEGAL, ids=[str(changes) for changes, _ in ILLEGAL])
def test_illegal_parameter_stops_the_build_and_is_named(tool, changes, culprit):
    tools = {"verilator": verilator, "icarus": icarus, "yosys": lambda x: yosys(x, "proc")}
    status, output = tools[tool](changes)
    assert status != 0
    assert re.search(rf"mfma_illegal_\w*{culprit}", output), output
