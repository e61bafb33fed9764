"""A wrong C++ standard gets a plain message, and not only SystemC's error at link time."""

import subprocess

import pytest
from checkout import ROOT

HEADER = ROOT / "sim" / "bindings" / "systemc" / "include" / "mfmasim_systemc.h"


@pytest.mark.parametrize("standard", [14, 17, 20])
def test_only_cpp17_is_taken(standard):
    command = ["g++", f"-std=c++{standard}", f"-I{ROOT}/cmodel/include", "-E", "-xc++", HEADER]
    result = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    assert (result.returncode != 0) == ("use C++17" in result.stderr) == (standard != 17)
