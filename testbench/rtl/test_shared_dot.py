"""mfma_shared_dot against its members' own units, beyond the sets that the cores' tests cover."""

import itertools
import subprocess

import pytest
from checkout import RTL

SOURCES = (RTL / "files.f").read_text().split()
BLOCKS = 150
NARROW = ["e4m3", "e5m2", "e2m3", "e3m2", "e2m1"]

# Each block is held until every unit has its result, since a shorter block may take fewer stages.
# A third of the blocks are sparse in ones and a third are all zeros but for their signs.
BENCH = """
module bench;
  logic         clk = 0;
  logic [127:0] a, b;
  logic [31:0]  c, d, expected [{count}];
  int           member, wrong = 0;

  function automatic logic [127:0] draw(input int kind);
    draw = {{$urandom, $urandom, $urandom, $urandom}};
    if (kind == 1) draw &= {{$urandom, $urandom, $urandom, $urandom}};
    if (kind == 2) draw = $urandom % 2 ? '0 : draw & {{8{{16'h8000}}}};
  endfunction

  mfma_shared_dot #({parameters}) u_shared (
    .clk_i(clk), .rst_ni(1'b1), .valid_i(1'b1), .ready_i(1'b1), .member_i({count}'(1) << member),
    .a_i(a), .b_i(b), .c_i(c), .scale_a_i(8'h7f), .scale_b_i(8'h7f), .d_o(d));
{members}
  initial begin
    for (int n = 0; n < {blocks}; n++) begin
      member = $urandom % {count};
      a = draw(n % 3);
      b = draw(n % 3);
      c = n % 3 == 2 || n % 2 ? $urandom & 32'h80000000 : $urandom & 32'h87ffffff | 32'h38000000;
      repeat (20) #1 clk = !clk;
      if (d !== expected[member] || ^d === 1'bx) wrong++;
    end
    $display("%0d wrong", wrong);
  end
endmodule
"""

MEMBER = """
  mfma_dot #({parameters}) u_{m} (
    .clk_i(clk), .rst_ni(1'b1), .valid_i(1'b1), .ready_i(1'b1),
    .a_i(member == {m} ? a : '0), .b_i(member == {m} ? b : '0), .c_i(member == {m} ? c : '0),
    .d_o(expected[{m}]));
"""


def words(values):
    return "{" + ", ".join(f"32'h{value % 2**32:x}" for value in reversed(values)) + "}"


def bench(units):
    fields = " | ".join(f"mfma_pkg::field(mfma_pkg::{x}, {n})" for x, n in units[0].items())
    lists = [f".{x}s({words([u[x] for u in units])})" for x in ("AFormat", "BFormat", "Block")]
    members = [
        MEMBER.format(m=m, parameters=", ".join(f".{x}({n})" for x, n in unit.items()))
        for m, unit in enumerate(units)
    ]
    return BENCH.format(
        count=len(units),
        blocks=BLOCKS,
        parameters=", ".join([f".Unit({fields})", f".Count({len(units)})", *lists]),
        members="".join(members),
    )


def varied(base, *variations):
    return [f"{base},a={a},b={b},block={block}" for a, b, block in variations]


MIXED = [("bf16", "bf16", 1), ("f16", "f16", 2), ("bf8", "f16", 2)]
PAIRS = [(a, b, 2 if {a, b} & {*NARROW[:2]} else 4) for a, b in itertools.product(NARROW, NARROW)]
SETS = {
    "25 pairs": pytest.param(varied("cdna3.fp8_fp8", *PAIRS), marks=pytest.mark.soak),
    "late": varied("cdna3.f16", ("e4m3", "e2m1", 2), ("fp8", "e5m2", 1), ("e3m2", "bf8", 2)),
    "pairwise": varied("cdna2.f16", *MIXED),
    "fused": varied("cdna3.f16,family=fused", *MIXED),
    "exact": varied("cdna1.f16", *MIXED),
    "exact, rounding down": varied("cdna1.f16,round=rd,ieee=1", *MIXED),
}


@pytest.mark.parametrize("names", SETS.values(), ids=SETS)
def test_a_shared_unit_gives_each_members_results(mfmasim, tmp_path, names):
    units = [mfmasim.json("units", name)["rtl_parameters"] for name in names]
    (tmp_path / "bench.sv").write_text(bench(units))
    compiler = ["iverilog", "-g2012", "-s", "bench", "-o", tmp_path / "bench"]
    done = subprocess.run(
        [*compiler, *SOURCES, tmp_path / "bench.sv"], cwd=RTL, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert subprocess.check_output(["vvp", tmp_path / "bench"], text=True) == "0 wrong\n"
