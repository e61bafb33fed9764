"""Every kind of output, on a disk that fills up and under kill -9."""

import os
import shutil
import subprocess
import time
from resource import RLIMIT_FSIZE

import pytest
from checkout import TESTBENCH

UNIT = "cdna3.f16"
SWEEP = f"sweep {UNIT} --no-landmarks --k 8 --samples 16"
STUDY = f"study multiword {UNIT} --max-n 20"
RUN = "run ../tile.s --arch cdna3 --engine c"
WAVES = "run ../tile.s --arch cdna3 --waves 2"
WRONG = "check cdna2.f16,block=8 --dut ../dot8.v --top dot8 --ports a=x,b=y,c=acc_in,d=acc_out"

COMMANDS = [
    f"gen {UNIT} --count 100 -o rows.vec",
    "gen cdna1.i8,block=1 --count 10 --memh .",  # a.memh and b.memh fit where c.memh does not
    *(f"gemm {UNIT} ../a.csv ../a.csv -o d.{ending}" for ending in ("npy", "csv", "hex")),
    "layout cdna3 v_mfma_f32_16x16x4_f32 --svg layout.svg",
    f"export {UNIT} --count 10 -o .",
    f"{RUN} --dump registers.txt",
    f"{WAVES} --dump registers.txt --dump-memory memory --memory-size 65536",
    f"{WAVES} --timeline timeline.svg",
    f"{WAVES} --wave timeline.vcd",
    f"{STUDY} --csv table.csv",
    f"{SWEEP} --csv table.csv",
    f"check {UNIT} --capture ../capture.csv --latency 0 --junit report.xml",
    f"cosim {UNIT} --count 100 --wave dot.vcd",
    f"cosim {UNIT} --count 100 --wave dot.fst",
    pytest.param(f"{SWEEP} --html report.html", marks=pytest.mark.soak),
    pytest.param(f"{SWEEP} --svg plot.svg", marks=pytest.mark.soak),
    pytest.param(f"explain {UNIT} --a 1 --b 1 --wave dot.fst", marks=pytest.mark.soak),
    pytest.param(f"{STUDY} --plot plot.svg", marks=pytest.mark.soak),
    pytest.param("synth cdna1.i8,block=1 --netlist netlist.v", marks=pytest.mark.soak),
]


@pytest.fixture
def folder(tmp_path):
    """An empty folder to run in, with the inputs above it."""
    shutil.copy(TESTBENCH / "programs" / "tile.s", tmp_path)
    shutil.copy(TESTBENCH / "examples" / "dut" / "dot8.v", tmp_path)
    (tmp_path / "a.csv").write_text("1,2\n3,4\n")
    (tmp_path / "capture.csv").write_text("a,b,c,d\n3c00,4000,3f800000,40400000\n0,0,0,0\n")
    (tmp_path / "my results").mkdir()
    return tmp_path / "my results"


def files(folder):
    """A file that is replaced, even by an equal one, has a new inode."""
    return {path.name: (path.stat().st_ino, path.read_bytes()) for path in folder.iterdir()}


def rooms(before):
    largest = max(len(data) for _, data in before.values())
    return largest * 95 // 100, largest // 2, 0


@pytest.mark.parametrize("command", COMMANDS)
def test_a_full_disk_leaves_the_old_files(mfmasim, capped, folder, command):
    first = mfmasim(*command.split(), cwd=folder)
    assert first.returncode == 0, first.stderr
    before = files(folder)
    for room in rooms(before):
        result = capped({RLIMIT_FSIZE: room}, *command.split(), cwd=folder)
        assert result.returncode == 2 and "cannot write" in result.stderr, (room, result.stderr)
        assert files(folder) == before, room


@pytest.mark.soak
@pytest.mark.parametrize("name", ["dut.fst", "dut.vcd"])
def test_a_wrong_design_fails_even_if_its_waveform_has_no_room(mfmasim, capped, folder, name):
    verilator = folder.parent / "verilator"  # it writes in the cache, whose disk is not full
    verilator.write_text(f'#!/bin/sh\nulimit -Sf unlimited\n{shutil.which("verilator")} "$@"\n')
    verilator.chmod(0o755)
    env = {"PATH": f"{folder.parent}:{os.environ['PATH']}"}
    command = *WRONG.split(), "--count", 100, "--wave", name
    assert mfmasim(*command, cwd=folder).returncode == 1
    before = files(folder)
    for room in rooms(before):
        result = capped({RLIMIT_FSIZE: room}, *command, cwd=folder, env=env)
        assert result.returncode == 1 and "no waveform: cannot write" in result.stderr
        assert files(folder) == before, room


@pytest.mark.parametrize(
    "command",
    ["units", "units --json", f"gen {UNIT}", "replay --engine c", f"{RUN} --json", SWEEP],
)
def test_a_full_standard_output_is_an_error(mfmasim, folder, command):
    with open("/dev/full", "w") as full:
        arguments = [mfmasim.path, *command.split()]
        result = subprocess.run(arguments, stdout=full, stderr=subprocess.PIPE, cwd=folder)
    assert result.returncode == 2 and b"cannot write standard output" in result.stderr


@pytest.mark.parametrize("name, cause", [("dot.vcd", "No space"), ("dot.fst", "regular file")])
def test_a_waveform_on_a_full_device_is_an_error(mfmasim, folder, name, cause):
    (folder / name).symlink_to("/dev/full")
    result = mfmasim("cosim", UNIT, "--count", 10, "--wave", name, cwd=folder)
    assert result.returncode == 2 and cause in result.stderr
    assert (folder / name).is_symlink()


@pytest.mark.parametrize(
    "command, name", [(f"gen {UNIT} -o", "rows.vec"), (f"cosim {UNIT} --wave", "dot.vcd")]
)
def test_a_killed_write_leaves_the_old_file(mfmasim, folder, command, name):
    (folder / name).write_text("old")
    arguments = [mfmasim.path, *command.split(), name, "--count", "1e9"]
    with subprocess.Popen(arguments, cwd=folder) as process:
        try:
            while not any(path.stat().st_size > 1000 for path in folder.iterdir()):
                assert process.poll() is None
                time.sleep(0.005)
        finally:
            process.kill()
    assert (folder / name).read_text() == "old"
    assert {path.suffix for path in folder.iterdir() if path.name != name} == {".part"}
