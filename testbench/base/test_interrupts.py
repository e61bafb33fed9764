"""Ctrl-C and SIGTERM end a command and its tools, and leave the old output."""

import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

pytestmark = pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["int", "term"])

# It ignores polite signals, and so does its own child.
STUBBORN_TOOL = """#!/bin/sh
[ "$1" = -V ] && exec echo stubborn
trap '' INT TERM
sleep 600 &
echo $$ $! > "$PIDS.new" && mv "$PIDS.new" "$PIDS"
wait
"""


def interrupt(mfmasim, line, folder, number, has_begun, **env):
    """Only the program gets the signal, as from `kill` or a batch system."""
    (folder / "out").mkdir()
    old = folder / line.split()[-1]
    old.write_text("old")
    with subprocess.Popen(
        [mfmasim.path, *line.split()],
        cwd=folder,
        env={**os.environ, **env},
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            deadline = time.monotonic() + 120
            while not has_begun(process.pid):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.02)
            start = time.monotonic()
            process.send_signal(number)
            assert process.wait(20) == 130
            print(f"ended after {time.monotonic() - start:.3f} s")
            assert "interrupted" in process.stderr.read()
        finally:
            process.kill()
    assert list(old.parent.iterdir()) == [old] and old.read_text() == "old"


def has_computed(pid):
    """For a third of a second, which is long after it has read its inputs."""
    user_ticks = int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11])
    return user_ticks > os.sysconf("SC_CLK_TCK") / 3


def test_a_long_gemm_ends(mfmasim, tmp_path, number):
    np.save(tmp_path / "a.npy", np.ones((2048, 2048), np.float16))
    line = "gemm cdna3.f16 a.npy a.npy --engine scalar --threads 1 -o out/d.npy"  # over a minute
    interrupt(mfmasim, line, tmp_path, number, has_computed)


def test_a_tool_and_its_own_child_end_too(mfmasim, tmp_path, number):
    pids, tool = tmp_path / "pids", tmp_path / "yosys"
    tool.write_text(STUBBORN_TOOL)
    tool.chmod(0o755)
    interrupt(
        mfmasim,
        "synth cdna1.i8 --target ecp5 --netlist out/n.v",
        tmp_path,
        number,
        lambda _: pids.exists(),
        PATH=f"{tmp_path}:{os.environ['PATH']}",
        PIDS=str(pids),
        MFMASIM_CACHE=str(tmp_path / "cache"),
    )
    assert [Path("/proc", pid).exists() for pid in pids.read_text().split()] == [False, False]
