"""Help, and what the program says about a command line that it cannot follow."""

import re
import shlex
import subprocess

import pytest

pytestmark = pytest.mark.sanitize

COMMANDS = ["units", "dot", "replay", "cosim", "gen", "layout", "run", "gemm", "diff", "study"]
COMMANDS += ["export", "synth", "sweep", "check", "probe", "explain", "playground", "hazards"]


def test_overview_lists_every_command(mfmasim):
    result = mfmasim("--help")
    assert result.returncode == 0
    assert set(COMMANDS) <= set(re.findall(r"^  (\w+)  ", result.stdout, re.MULTILINE))


def test_version_is_three_numbers(mfmasim):
    assert re.fullmatch(r"mfmasim \d+\.\d+\.\d+\n", mfmasim("--version").stdout)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(mfmasim, command):
    result = mfmasim(command, "--help")
    assert (result.returncode, result.stderr) == (0, "")
    assert f"Example:\n  mfmasim {command} " in result.stdout


@pytest.mark.parametrize("command", ["units", "dot", "gen", "layout"])
def test_example_in_the_help_works(mfmasim, command, tmp_path):
    example = shlex.split(mfmasim(command, "--help").stdout.splitlines()[-1])
    result = mfmasim(*example[1:], cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    "line, cause",
    [
        ("", "Usage: mfmasim COMMAND"),
        ("reply", "did you mean 'replay'"),
        ("gen", "an argument is missing"),
        ("units cdna3.f16 cdna2.f16", "unexpected argument 'cdna2.f16'"),
        ("gen cdna3.f16 --cuont 3", "did you mean '--count'"),
        ("gen cdna3.f16 --count", "--count: missing argument"),
        ("gen cdna3.f16 --count 0", "--count takes a whole number"),
        ("gen cdna3.f16 --count 1.5", "not '1.5'"),
        ("gen cdna3.f16 --seed -1", "--seed takes a whole number"),
        ("replay --engine lokstep", "did you mean 'lockstep'"),
        ("replay --engine c --wave x.fst", "an engine that runs the RTL"),
        ("replay --wave x.png", ".fst or .vcd"),
        ("replay --engine c --only nothing", "no case was checked"),
        ("cosim cdna3.f16 --threads 0", "--threads takes a whole number"),
    ],
)
def test_bad_usage_is_named(refused, line, cause, tmp_path):
    assert cause in refused(*line.split(), cwd=tmp_path)


@pytest.mark.parametrize("line", ["units", "dot --a 1 --b 1", "gen", "replay --engine c --unit"])
@pytest.mark.parametrize(
    "unit, cause",
    [
        ("cdna4.f16x", "unknown unit 'cdna4.f16x'"),
        ("cdna3.bf61", "did you mean 'cdna3.bf16'"),
        ("cdna2.f16,block=3", "illegal variation 'cdna2.f16,block=3': a pairwise block is a power"),
    ],
)
def test_bad_unit_is_named(refused, line, unit, cause):
    assert cause in refused(*line.split(), unit)


@pytest.mark.parametrize("line", ["replay", "replay --engine rtl", "cosim cdna3.f16"])
def test_missing_verilator_is_named_with_its_package(refused, line, tmp_path):
    message = refused(*line.split(), env={"PATH": str(tmp_path)})
    assert "verilator is not installed" in message
    assert "install the package verilator" in message


def test_c_engine_needs_no_tool(mfmasim, tmp_path):
    report = mfmasim.json("replay", "--engine", "c", env={"PATH": str(tmp_path)})
    assert report["failed"] == 0 and report["passed"] > 100


@pytest.mark.parametrize("line", ["units", "gen cdna3.f16", "replay --engine c"])
def test_full_disk_is_an_error(mfmasim, line):
    with open("/dev/full", "w") as full:
        result = subprocess.run([mfmasim.path, *line.split()], stdout=full, stderr=subprocess.PIPE)
    assert result.returncode == 2
    assert b"cannot write standard output" in result.stderr
