"""Fixtures for the tests of the SystemC modules."""

import ctypes
import subprocess

import pytest


@pytest.fixture(scope="session", autouse=True)
def driver(mfmasim):
    """Runs one of this folder's C++ programs, and returns its standard output."""
    folder = mfmasim.path.parent / "testbench" / "bindings" / "systemc"
    if not folder.is_dir():
        pytest.skip("built without SystemC, or without the tests")

    def run(name, *arguments, stdin="", status=0):
        done = subprocess.run(
            [folder / name, *arguments], input=stdin, capture_output=True, text=True
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def library(mfmasim):
    return ctypes.CDLL(str(mfmasim.path.parent / "cmodel" / "libmfmasim.so"))
