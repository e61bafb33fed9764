"""Exported cores, away from the checkout, under the very commands that their READMEs give."""

import re
import shlex
import subprocess

import pytest

# In which file to replace what with what.
FAULTS = {
    "D never counts as the last writer": ("mfma_registers.sv", "<= 1'b1;", "<= 1'b0;"),
    "the bus writes during a run": ("mfma_core_axi.sv", "!running_q && (at_reg", "(at_reg"),
    "byte strobes are ignored": ("mfma_core_axi.sv", "strobes_q[n] ?", "1'b1 ?"),
    "a run never ends": ("mfma_core_axi.sv", "feeding_q || !idle;", "running_q;"),
    "a format that is left out is legal": ("mfma_core_axi.sv", ".Formats(Formats), ", ""),
}


@pytest.fixture
def exported(mfmasim, tmp_path):
    def export(*arguments):
        result = mfmasim("export", *arguments, "-o", tmp_path)
        assert result.returncode == 0, result.stderr
        return tmp_path

    return export


def simulate(folder):
    """Runs the README's two commands."""
    readme = (folder / "README.md").read_text()
    build, start = re.search(r"(?m)^    (verilator .*)\n    (.*)", readme).groups()
    built = subprocess.run(shlex.split(build), cwd=folder, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    result = subprocess.run(shlex.split(start), cwd=folder, capture_output=True, text=True)
    return result.returncode, result.stdout, re.search(r"`(\d+ passed, 0 failed)`", readme)[1]


@pytest.mark.parametrize(
    "core",
    [
        "cdna1 --formats i8",
        *(
            pytest.param(core, marks=pytest.mark.soak)
            for core in [
                "cdna1",
                "cdna2",
                "cdna3",
                "cdna3 --formats f16,fp8_bf8",
                "cdna4 --formats i8",
                "cdna4",
            ]
        ),
    ],
)
def test_a_core_passes_its_own_testbench(exported, core):
    folder = exported(*core.split())
    status, output, promise = simulate(folder)
    assert status == 0 and promise in output, output
    assert int(promise.split()[0]) > 512

    # The last word of the last result, with one bit wrong.
    lines = (folder / "bus.memh").read_text().splitlines()
    last = max(n for n, line in enumerate(lines) if line.startswith("2_2"))
    lines[last] = lines[last][:-1] + f"{int(lines[last][-1], 16) ^ 1:x}"
    (folder / "bus.memh").write_text("\n".join(lines) + "\n")
    result = subprocess.run(["obj_dir/Vmfma_core_tb"], cwd=folder, capture_output=True, text=True)
    assert result.returncode != 0 and " passed, 1 failed" in result.stdout


@pytest.mark.soak
@pytest.mark.parametrize("name", FAULTS)
def test_the_testbench_fails_on_a_planted_fault(exported, name):
    file, correct, faulty = FAULTS[name]
    path = exported("cdna1", "--formats", "i8") / file
    assert path.read_text().count(correct) == 1, f"{file} has changed; plant another fault"
    path.write_text(path.read_text().replace(correct, faulty))
    status, output, _ = simulate(path.parent)
    assert status != 0 and re.search(r"step \d+: (.|\n)* [1-9]\d* failed", output), output


def test_an_exported_core_has_no_lint_warning(exported):
    folder = exported("cdna1", "--formats", "i8")
    command = "verilator --lint-only -Wall --top-module mfma_core_axi -f files.f".split()
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "toplevel: mfma_core_axi" in (folder / "mfma_core_axi.core").read_text()


@pytest.mark.parametrize(
    "line, complaint",
    [
        ("cdna1 --formats f64", "f64"),
        ("cdna3 --formats f16,", "format"),
        ("cdna3 --board hx8k", "--board is for a unit"),
        ("cdna3 --count 5", "--count is for a unit"),
        ("cdna3.f16 --formats f16", "--formats is for a whole core"),
    ],
)
def test_a_wrong_option_is_refused_and_nothing_is_written(refused, tmp_path, line, complaint):
    assert complaint in refused("export", *line.split(), "-o", tmp_path / "out")
    assert not (tmp_path / "out").exists()
