"""The cocotb example on an exported unit. micromamba installs cocotb from conda-forge."""

import os
import shutil
import subprocess

import pytest
from checkout import ROOT, TESTBENCH

pytestmark = pytest.mark.soak


def run(*arguments, **options):
    output = dict(stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return subprocess.run(arguments, **output, **options)


def install(folder, *packages):
    """Returns the folder of the new environment's programs."""
    if not shutil.which("micromamba"):
        pytest.skip("micromamba is not installed")
    result = run("micromamba", "create", "-y", "-p", folder, "-c", "conda-forge", *packages)
    assert result.returncode == 0, result.stdout
    return folder / "bin"


@pytest.fixture
def exported(mfmasim, tmp_path):
    assert mfmasim("export", "cdna3.f16", "-o", tmp_path / "unit", "--count", 100).returncode == 0
    return tmp_path / "unit"


def test_cocotb_example_passes_the_right_unit_and_fails_a_wrong_one(exported, tmp_path):
    python = (
        install(tmp_path / "env", "cocotb>=2", "numpy", "pip", "setuptools", "wheel") / "python"
    )
    options = ["--no-build-isolation", "--no-index", "--no-deps", "--no-cache-dir"]
    built = run(python, "-m", "pip", "install", *options, ROOT / "sim/bindings/python")
    assert built.returncode == 0, built.stdout

    example = [python, "-B", TESTBENCH / "examples/cocotb/scoreboard.py", exported]
    env = {**os.environ, "COCOTB_RANDOM_SEED": "1"}
    del env["PYTEST_CURRENT_TEST"]  # cocotb's runner behaves otherwise under pytest
    right, wrong = (run(*example, unit, env=env) for unit in ("cdna3.f16", "cdna3.f16,round=rz"))
    assert right.returncode == 0 and "PASS=1 FAIL=0" in right.stdout, right.stdout
    assert wrong.returncode == 1 and "the design gives" in wrong.stdout, wrong.stdout
