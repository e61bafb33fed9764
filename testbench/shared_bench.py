"""A bench for Icarus: mfma_shared_dot against its members' own units."""

import json
import subprocess
from pathlib import Path

from checkout import RTL

SOURCES = (RTL / "files.f").read_text().split()
BLOCKS = 150

# Each block is held until every unit has its result, since a shorter block may take fewer stages.
# A third of the blocks are sparse in ones and a third are all zeros but for their signs. One c
# in ten is NaN.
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

  mfma_shared_dot #({parameters}, .CDelay({c_delay})) u_shared (
    .clk_i(clk), .rst_ni(1'b1), .valid_i(1'b1), .ready_i(1'b1), .member_i({count}'(1) << member),
    .a_i(a), .b_i(b), .c_i(c), .scale_a_i(8'h7f), .scale_b_i(8'h7f), .d_o(d));
{members}
  initial begin
    for (int n = 0; n < {blocks}; n++) begin
      member = $urandom % {count};
      a = draw(n % 3);
      b = draw(n % 3);
      c = n % 3 == 2 || n % 2 ? $urandom & 32'h80000000 : $urandom & 32'h87ffffff | 32'h38000000;
      if (n % 10 == 9) c |= 32'h7fc00000;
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


def words(values: list[int]) -> str:
    return "{" + ", ".join(f"32'h{value % 2**32:x}" for value in reversed(values)) + "}"


def bench(units: list[dict[str, int]], c_delay: int) -> str:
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
        c_delay=c_delay,
        members="".join(members),
    )


def varied(base: str, *variations: tuple[str, str, int]) -> list[str]:
    return [f"{base},a={a},b={b},block={block}" for a, b, block in variations]


MIXED = [("bf16", "bf16", 1), ("f16", "f16", 2), ("bf8", "f16", 2)]
LATE = varied("cdna3.f16", ("e4m3", "e2m1", 2), ("fp8", "e5m2", 1), ("e3m2", "bf8", 2))

# The members, and how many clocks late c comes.
SETS = {
    "late": (LATE, 0),
    "late, with c at the join": (LATE, 2),
    "pairwise": (varied("cdna2.f16", *MIXED), 0),
    "fused": (varied("cdna3.f16,family=fused", *MIXED), 0),
    "exact": (varied("cdna1.f16", *MIXED), 0),
    "exact, rounding down": (varied("cdna1.f16,round=rd,ieee=1", *MIXED), 0),
}


class Refused(Exception):
    """Icarus cannot compile the RTL."""


def wrong_results(program: Path, rtl: Path, folder: Path, names: list[str], c_delay: int) -> int:
    reports = (subprocess.check_output([program, "units", name, "--json"]) for name in names)
    units = [json.loads(report)["rtl_parameters"] for report in reports]
    (folder / "bench.sv").write_text(bench(units, c_delay))
    compiler = ["iverilog", "-g2012", "-s", "bench", "-o", str(folder / "bench")]
    done = subprocess.run([*compiler, *SOURCES, folder / "bench.sv"], cwd=rtl, capture_output=True)
    if done.returncode:
        raise Refused(done.stderr.decode())
    return int(subprocess.check_output(["vvp", folder / "bench"]).removesuffix(b" wrong\n"))
