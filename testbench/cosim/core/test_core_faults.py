"""The core's lockstep notices faults that are planted in a copy of the RTL."""

import re
import shutil
import subprocess

import pytest
from checkout import RTL

pytestmark = pytest.mark.soak

TEST = "resets_in_flight_and_host_writes_while_busy_change_nothing_else"
FAULTS = {
    "the host writes while busy": ("mfma_core", "host_write_i && idle_o", "host_write_i"),
    "a reset keeps results in flight": ("mfma_sequencer", "      valid_o   <= '0;\n", ""),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_fails_the_test_that_aims_at_it(mfmasim, tmp_path, name):
    module, correct, faulty = FAULTS[name]
    rtl = shutil.copytree(RTL, tmp_path / "rtl")
    path = rtl / "core" / f"{module}.sv"
    assert path.read_text().count(correct) == 1, f"{path.name} has changed; plant another fault"
    path.write_text(path.read_text().replace(correct, faulty))

    program = mfmasim.path.parent / "testbench" / "cosim" / "core" / "test_core_rtl"
    result = subprocess.run([program, "cdna1", rtl], capture_output=True, text=True)
    output = result.stdout + result.stderr
    assert result.returncode == 1 and re.search(r"mismatch at .*: C has", output), output
    assert re.search(rf"FAILED +\] {TEST}", output), output
    assert re.search(r"OK \] programs_that_keep_the_waits", output), output


def test_scales_from_the_wrong_byte_are_noticed(mfmasim, tmp_path):
    rtl = shutil.copytree(RTL, tmp_path / "rtl")
    path = rtl / "core" / "mfma_prefix.sv"
    correct, faulty = "{word_i[60], word_i[12]}", "{word_i[12], word_i[60]}"
    assert path.read_text().count(correct) == 1, f"{path.name} has changed; plant another fault"
    path.write_text(path.read_text().replace(correct, faulty))

    program = mfmasim.path.parent / "testbench" / "cosim" / "core" / "test_core_rtl"
    result = subprocess.run([program, "cdna4", rtl], capture_output=True, text=True)
    output = result.stdout + result.stderr
    assert result.returncode == 1 and re.search(r"FAILED +\] each_modifier", output), output
    assert re.search(r"OK \] hardware_vectors", output), output  # whose scales are in byte 0
