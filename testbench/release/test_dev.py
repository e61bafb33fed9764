"""What ./dev installs, with stand-ins for the package tools and for CMake."""

import os
import subprocess

import pytest
from checkout import ROOT

DEV = ROOT / "dev"

STAND_INS = {
    "dpkg-query": 'for last; do :; done; case " $MISSING " in *" $last "*) exit 1; esac\n'
    "echo installed",
    "apt-get": 'echo "apt-get $*"',
    "sudo": 'exec "$@"',
    "cmake": "true",
}


@pytest.fixture
def dev(tmp_path):
    for name, script in STAND_INS.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    def run(command, missing=""):
        env = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}", "MISSING": missing}
        return subprocess.run([DEV, command], env=env, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_build_installs_only_what_it_needs_and_lacks(dev):
    result = dev("build", missing="cmake yosys verilator")
    update, install = result.stdout.splitlines()
    assert result.returncode == 0
    assert "missing Debian packages: cmake verilator\n" in result.stderr
    assert update.startswith("apt-get update")
    assert [word for word in install.split()[2:] if word[0] != "-"] == ["cmake", "verilator"]


def test_complete_machine_is_left_alone(dev):
    result = dev("build")
    assert (result.returncode, result.stdout) == (0, "")


def test_unknown_subcommand_shows_the_usage(dev):
    result = dev("biuld")
    assert result.returncode == 2
    assert result.stderr.startswith("Usage: ./dev COMMAND")
