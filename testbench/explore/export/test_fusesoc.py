"""The export's FuseSoC core. Neither Debian nor conda-forge has a FuseSoC that installs, so each
target's files and options go straight to its tool, in a folder that holds nothing else."""

import shutil
import subprocess

import pytest
import yaml


@pytest.fixture
def folder(mfmasim, tmp_path):
    result = mfmasim("export", "cdna3.f16,align_bits=20", "-o", tmp_path / "unit", "--count", 20)
    assert result.returncode == 0, result.stderr
    return tmp_path / "unit"


@pytest.fixture
def core(folder):
    return yaml.safe_load((folder / "mfma_dot.core").read_text())


def prepare(core, target, folder, work):
    """Copies the target's data into `work`, and returns its sources."""
    sources = []
    for fileset in (core["filesets"][name] for name in target["filesets"]):
        for entry in fileset["files"]:
            ((name, traits),) = ({entry: {}} if isinstance(entry, str) else entry).items()
            if "copyto" in traits:
                shutil.copy(folder / name, work / traits["copyto"])
            if {**fileset, **traits}["file_type"] == "systemVerilogSource":
                sources.append(folder / name)
    return sources


def test_default_target_is_the_design_alone(core, folder, tmp_path):
    assert (folder / "mfma_dot.core").read_text().startswith("CAPI=2:\n")
    assert core["name"].startswith("mfmasim:export:mfma_dot:")
    assert "cdna3.f16,align_bits=20" in core["description"]
    sources = prepare(core, core["targets"]["default"], folder, tmp_path)
    assert [path.name for path in sources] == (folder / "files.f").read_text().split()


def test_lint_target_passes(core, folder, tmp_path):
    target = core["targets"]["lint"]
    tool = target["tools"][target["default_tool"]]
    options = [f"--{tool['mode']}", *tool["verilator_options"], "--top-module", target["toplevel"]]
    sources = prepare(core, target, folder, tmp_path)
    subprocess.run(["verilator", *options, *sources], cwd=tmp_path, check=True)


def test_sim_target_passes(core, folder, tmp_path):
    target = core["targets"]["sim"]
    options = [
        *target["tools"][target["default_tool"]]["iverilog_options"],
        "-s",
        target["toplevel"],
    ]
    sources = prepare(core, target, folder, tmp_path)
    subprocess.run(["iverilog", *options, *sources], cwd=tmp_path, check=True)
    assert " passed, 0 failed" in subprocess.check_output(["vvp", "a.out"], cwd=tmp_path, text=True)
