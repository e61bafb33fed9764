"""A cocotb bench for an exported mfma_dot, with the mfmasim package as its scoreboard.

    python scoreboard.py FOLDER UNIT

builds the export in FOLDER with Icarus Verilog, and compares every result with UNIT's.
"""

# Debian has no cocotb for the type checker to read.
# mypy: disable-error-code=import

import os
import random
import sys
from collections import deque
from pathlib import Path
from typing import Any

import cocotb
import mfmasim
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

BLOCKS = 500


def drive(port: Any, count: int) -> list[int]:
    """Puts `count` random patterns on a port, the first in its lowest bits, and returns them."""
    width = len(port) // count
    patterns = [random.getrandbits(width) for _ in range(count)]
    port.value = sum(pattern << (k * width) for k, pattern in enumerate(patterns))
    return patterns


@cocotb.test(timeout_time=100 * BLOCKS, timeout_unit="ns")  # type: ignore[misc]
async def results_are_the_units(dut: Any) -> None:
    unit, block = os.environ["UNIT"], int(dut.Block.value)
    dut.rst_ni.value = dut.valid_i.value = dut.ready_i.value = 0
    cocotb.start_soon(Clock(dut.clk_i, 10, "ns").start())
    await ClockCycles(dut.clk_i, 2)
    dut.rst_ni.value = 1

    in_flight: deque[tuple[list[int], list[int], int]] = deque()
    checked, waiting = 0, False
    while checked < BLOCKS:
        if not waiting:  # a block that was offered stays until it is taken
            a, b, (c,) = drive(dut.a_i, block), drive(dut.b_i, block), drive(dut.c_i, 1)
            dut.valid_i.value = random.random() < 0.8
        dut.ready_i.value = random.random() < 0.8
        await RisingEdge(dut.clk_i)

        waiting = bool(dut.valid_i.value) and not dut.ready_o.value
        if dut.valid_i.value and dut.ready_o.value:
            in_flight.append((a, b, c))
        if dut.valid_o.value and dut.ready_i.value:
            operands = in_flight.popleft()
            got, want = int(dut.d_o.value), int(mfmasim.dot(unit, *operands, bits=True))
            assert got == want, f"the design gives {got:x}, and {unit} {want:x}, for {operands}"
            checked += 1


def main(folder: Path, unit: str) -> int:
    runner = get_runner("icarus")
    runner.build(
        sources=[folder / name for name in (folder / "files.f").read_text().split()],
        hdl_toplevel="mfma_dot",
        build_dir=folder / "sim_build",
        timescale=("1ns", "1ns"),
        always=True,
    )
    results = runner.test(Path(__file__).stem, "mfma_dot", extra_env={"UNIT": unit})
    tests, failures = get_results(results)
    return 0 if tests and not failures else 1


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]), sys.argv[2]))
