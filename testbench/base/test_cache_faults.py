"""A cache that is damaged, read-only, shared, short of room, or left by a killed build."""

import ctypes
import os
import re
import signal
import subprocess
import time
from resource import RLIMIT_FSIZE

import pytest

TINY = "cdna1.i8,block=1"
COSIM = "cosim", TINY, "--count", "100"
SWEEP = "sweep", "cdna3.f16", "--no-landmarks", "--k", "8", "--samples", "16", "--csv", "-"
PLOT = "study", "multiword", "cdna3.f16", "--max-n", "20", "--plot", "plot.svg"
SYNTH = "synth", TINY, "--netlist", "netlist.v"

DAMAGES = {
    "emptied": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "first_bit": lambda data: flipped(data, 0),
    "middle_bit": lambda data: flipped(data, len(data) // 2),
    "last_bit": lambda data: flipped(data, len(data) - 1),
    "lengthened": lambda data: data + b"\0",
}


def flipped(data, place):
    return data[:place] + bytes([data[place] ^ 0x40]) + data[place + 1 :]


def damage(entry, how):
    """Replaces the file, so that the target of a link is spared. Returns the new content."""
    data = DAMAGES[how](entry.read_bytes())
    entry.unlink()
    entry.write_bytes(data)
    return data


def using(cache):
    return {"MFMASIM_CACHE": str(cache), "TMPDIR": str(cache)}


def start(mfmasim, cache):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([mfmasim.path, *COSIM], env=os.environ | using(cache), **pipes)


def passes(result):
    return result.returncode == 0 and result.stdout.endswith("100 passed, 0 failed\n")


def soak(*values):
    return pytest.param(*values, marks=pytest.mark.soak)


@pytest.fixture(scope="module")
def raced(mfmasim, new_cache):
    """A cache in which two processes wanted the same unit at once, and what they said."""
    cache = new_cache()
    processes = [start(mfmasim, cache) for _ in range(2)]
    return cache, [(*process.communicate(), process.returncode) for process in processes]


@pytest.fixture
def warm(raced, new_cache):
    cache = new_cache()
    for entry in raced[0].glob("*.so*"):
        (cache / entry.name).write_bytes(entry.read_bytes())
    return cache


def test_two_processes_build_a_unit_once(raced):
    cache, runs = raced
    assert all(status == 0 and out.endswith("100 passed, 0 failed\n") for out, _, status in runs)
    assert sum(TINY in said for _, said, _ in runs) == 1
    assert not [*cache.glob("*.lock"), *cache.glob("*.build")]


@pytest.mark.parametrize(
    "command, suffix, damages",
    [(SWEEP, "errors", DAMAGES), (PLOT, "svg", ["truncated"]), soak(PLOT, "svg", DAMAGES)],
)
def test_a_damaged_result_is_made_again(mfmasim, tmp_path, command, suffix, damages):
    def run():
        result = mfmasim(*command, env=using(tmp_path), cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        return result.stdout, [plot.read_text() for plot in tmp_path.glob("plot.svg")]

    right = run()
    (entry,) = tmp_path.glob(f"{'?' * 32}.{suffix}")
    whole = entry.read_bytes()
    for how in damages:
        damage(entry, how)
        assert run() == right and entry.read_bytes() == whole, how
    for victim in (entry, entry.with_suffix(f".{suffix}.sum")):
        damage(victim, "emptied")
    assert run() == right


@pytest.mark.soak
def test_a_damaged_synthesis_is_made_again(mfmasim, tmp_path):
    def netlist():
        assert mfmasim(*SYNTH, env=using(tmp_path), cwd=tmp_path).returncode == 0
        return (tmp_path / "netlist.v").read_text()

    right = netlist()
    damage(*tmp_path.glob("*.synth"), "middle_bit")
    assert netlist() == right and "endmodule" in right


@pytest.mark.soak
@pytest.mark.parametrize("how", ["truncated", "zeroed", "middle_bit"])
def test_a_damaged_model_is_built_again(mfmasim, warm, how):
    (entry,) = warm.glob("*.so")
    damaged = damage(entry, how)
    assert passes(mfmasim(*COSIM, env=using(warm))) and entry.read_bytes() != damaged


@pytest.mark.soak
@pytest.mark.parametrize("suffix", ["o", "gch"])
def test_a_damaged_runtime_is_built_again(mfmasim, new_cache, suffix):
    cache = new_cache()
    damaged = {entry: damage(entry, "middle_bit") for entry in list(cache.glob(f"*.{suffix}"))}
    assert passes(mfmasim(*COSIM, env=using(cache)))
    assert any(entry.read_bytes() != data for entry, data in damaged.items())


def obey_permissions():
    """Root's program then has no more rights over files than their owner."""
    drop_from_bounding_set, override_permissions = 24, 1
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(drop_from_bounding_set, override_permissions, 0, 0, 0) == 0


def test_a_read_only_cache_serves_what_is_whole_and_refuses_the_rest(mfmasim, warm):
    def run(*arguments):
        warm.chmod(0o555)
        try:
            return mfmasim(*arguments, env=using(warm), preexec_fn=obey_permissions)
        finally:
            warm.chmod(0o755)

    assert passes(run(*COSIM))
    missing = run("cosim", "cdna1.i8,block=2")
    damage(*warm.glob("*.so"), "middle_bit")
    for result in (missing, run(*COSIM)):
        assert result.returncode == 2 and "MFMASIM_CACHE moves it" in result.stderr
        assert "passed" not in result.stdout


def test_a_killed_build_is_done_again_while_its_compiler_lives_on(mfmasim, new_cache):
    cache = new_cache()
    with start(mfmasim, cache) as process:
        while not list(cache.glob("*.so.build/all.cpp")):
            assert process.poll() is None
            time.sleep(0.002)
        process.kill()
    assert process.returncode == -signal.SIGKILL and not list(cache.glob("*.so"))
    assert passes(mfmasim(*COSIM, env=using(cache)))
    assert not [*cache.glob("*.lock"), *cache.glob("*.build")]


@pytest.mark.parametrize(
    "command, room",
    [
        (SWEEP, 100),
        (PLOT, 8000),
        (COSIM, 1000),
        soak(COSIM, 20000),
        soak(COSIM, 100000),
        soak(SYNTH, 20000),
    ],
)
def test_a_full_cache_gets_no_entry(capped, new_cache, command, room):
    cache = new_cache()
    before = set(cache.iterdir())
    result = capped({RLIMIT_FSIZE: room}, *command, env=using(cache), cwd=cache.parent)
    assert result.returncode == 2, result.stdout
    assert re.search("too large|size limit|is the disk full", result.stderr), result.stderr
    assert {path.suffix for path in set(cache.iterdir()) - before} <= {".lock"}
