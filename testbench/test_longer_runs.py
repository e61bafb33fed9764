"""The tests that are written in C, with many more random cases than CI gives them."""

import os
import subprocess

import pytest

pytestmark = pytest.mark.soak


@pytest.mark.parametrize(
    "times, command",
    [
        (20, "sanitize/testbench/cmodel/oracle/test_oracle"),
        (1000, "testbench/cmodel/oracle/test_oracle ieee*"),
        *((10, f"testbench/cosim/core/test_core_rtl cdna{number}") for number in range(1, 5)),
    ],
)
def test_passes_at_scale(mfmasim, times, command):
    program, *arguments = command.split()
    environment = {**os.environ, "MFMASIM_TEST_SCALE": str(times)}
    subprocess.run([mfmasim.path.parent / program, *arguments], env=environment, check=True)
