"""Measures the GEMM schedules against the formulas of ../README.md, and draws the pictures.

Usage: schedules.py PATH/TO/mfmasim
"""

import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[3]
PROGRAMS = ROOT / "testbench" / "programs"
ROWS, COLUMNS = 256, 128  # of D
SLICE = 16  # values of k
WORK = 512  # clocks of each matrix core in a slice
SHORT, LONG = 4, 10  # slices in the two runs whose difference is the steady state
LATENCIES = range(50, 1001, 50)


@dataclass(frozen=True)
class Chain:
    """Waits that lead through one load, from an instruction to itself some rounds later."""

    overhead: int  # clocks, beside the memory's latency
    rounds: int = 1


@dataclass(frozen=True)
class Schedule:
    name: str
    title: str
    waves: int
    chains: tuple[Chain, ...]

    def formula(self, latency: int) -> float:
        """The utilisation, in percent."""
        return 100 * WORK / max(WORK, *((latency + c.overhead) / c.rounds for c in self.chains))

    def source(self, k: int) -> str:
        """The kernel for this K, fit to run from any folder."""
        text = (PROGRAMS / f"gemm_{self.name}.s").read_text()
        text = text.replace('.include "', f'.include "{PROGRAMS}/')
        text, count = re.subn(r"(s_movk_i32 s2,) \d+", rf"\1 {k}", text)
        assert count == 1
        return text


SERIAL = Schedule("serial", "load, then compute", 4, (Chain(1076),))
PING_PONG = Schedule("pingpong", "8-wave ping-pong", 8, (Chain(40),))
INTERLEAVE = Schedule("interleave", "4-wave interleave", 4, (Chain(24), Chain(548, rounds=2)))
SCHEDULES = (SERIAL, PING_PONG, INTERLEAVE)

PLOT = """\
set terminal svg size 720,400 font 'sans-serif,13' background 'white'
set xlabel 'memory latency (clocks)'
set ylabel 'steady-state utilisation (%)'
set xrange [0:1025]
set yrange [0:105]
set grid lc '#dddddd' dt 1
set border 3
set tics nomirror
set key at graph 0.03,0.8 top left reverse Left title 'lines: formula; points: simulated' left
"""
COLOURS = ("#707070", "#d55e00", "#0b62b8")


def run(program: Path, source: str, waves: int, *options: object) -> Any:
    """The report of `mfmasim run`, which must have no warning to give."""
    command = [program, "run", "-", "--arch", "cdna3", "--waves", waves, "--json", *options]
    done = subprocess.run(list(map(str, command)), input=source, capture_output=True, text=True)
    if done.returncode or done.stderr:
        raise RuntimeError(done.stderr)
    return json.loads(done.stdout)


def measure(program: Path, schedule: Schedule, latency: int) -> float:
    """The steady-state utilisation, in percent: a run's start and end cancel in the difference."""
    short, long = (
        run(program, schedule.source(SLICE * slices), schedule.waves, "--memory-latency", latency)
        for slices in (SHORT, LONG)
    )
    return float(100 * WORK * (LONG - SHORT) / (long["cycles"] - short["cycles"]))


def draw_utilisation(program: Path, picture: Path) -> None:
    script, curves = PLOT, []
    for schedule, colour, point in zip(SCHEDULES, COLOURS, (4, 6, 1)):
        measured = {latency: measure(program, schedule, latency) for latency in LATENCIES}
        worst = max(abs(value - schedule.formula(x)) for x, value in measured.items())
        print(f"{schedule.title}: at most {worst:.2f} points from its formula")

        derived = {latency: schedule.formula(latency) for latency in range(48, 1001, 4)}
        for kind, values in ("measured", measured), ("derived", derived):
            rows = "".join(f"{x} {value:.2f}\n" for x, value in values.items())
            script += f"${schedule.name}_{kind} << END\n{rows}END\n"
        curves += [
            f"${schedule.name}_derived with lines lc '{colour}' notitle",
            f"${schedule.name}_measured pt {point} lc '{colour}' title '{schedule.title}'",
        ]
    script += "plot " + ", ".join(curves)
    drawn = subprocess.run(["gnuplot"], input=script, stdout=subprocess.PIPE, text=True, check=True)
    picture.write_text(drawn.stdout)


def draw_timeline(program: Path, schedule: Schedule, picture: Path) -> None:
    source = PROGRAMS / f"gemm_{schedule.name}.s"
    options = f"--arch cdna3 --waves {schedule.waves} --memory-latency 300 --timeline".split()
    subprocess.run(
        [program, "run", source, *options, picture], stdout=subprocess.DEVNULL, check=True
    )


def main(program: Path) -> None:
    draw_utilisation(program, ROOT / "docs" / "schedules.svg")
    for schedule in SCHEDULES:
        draw_timeline(program, schedule, ROOT / "docs" / f"schedule-{schedule.name}.svg")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
