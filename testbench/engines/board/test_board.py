"""The wrappers of rtl/fpga, and the program against the Verilated harness, bit by UART bit."""

import json
import random
import re
import shutil
import struct
import subprocess

import pytest
from checkout import TESTBENCH
from rig import BLOCK, EXTRA, HANG, HERE, IDENTIFY, IDENTITY, RESULT, TINY
from rig import Cable, converse, decode, encode, run, verilate

SOURCES = ["-f", "files.f", "-f", "board.f"]
FINITE = "cdna3.f16,a=e2m1,b=e3m2,block=3,nan=ieee"
TINY_IDENTITY = struct.pack("<B3IBB", 1, 0x302, 0x302, 0x504, 2, 11)


@pytest.fixture(scope="module")
def export(mfmasim, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    result = mfmasim("export", TINY, "--board", "hx8k", "--count", 200, "-o", folder)
    assert result.returncode == 0, result.stderr
    return folder


@pytest.fixture(scope="module")
def vectors(export):
    """A request's payload and its reply's, for each block."""
    columns = [(export / f"{port}.memh").read_text().split() for port in "abcd"]
    rows = [struct.pack("<4H", *(int(word, 16) for word in row)) for row in zip(*columns)]
    return [(row[:6], row[6:]) for row in rows]


@pytest.fixture(scope="module")
def board(export, tmp_path_factory):
    """The command of a board at four clocks a bit, whose registers start at random."""
    folder = shutil.copytree(export, tmp_path_factory.mktemp("board") / "export")
    top = folder / "mfma_dot.sv"
    top.write_text(top.read_text().replace("module mfma_dot ", "module sound_dot "))
    options = ["-GBaud=3000000", "--x-initial", "unique", HERE / "faulty_dot.sv"]
    program = verilate(folder, *SOURCES, *options, optimise="-O1")

    def command(*faults, clocks=4, seed=1):
        start = ["+verilator+rand+reset+2", f"+verilator+seed+{seed}"]
        return [str(program), str(clocks), *start, *(f"+{fault}" for fault in faults)]

    return command


def requests(vectors):
    return b"".join(encode(BLOCK, number, block) for number, (block, _) in enumerate(vectors))


def results(vectors):
    return [(RESULT, number, d) for number, (_, d) in enumerate(vectors)]


# The RTL, against the protocol as documented.


def test_board_answers_the_first_releases_frames_as_that_did(board):
    stored = json.loads((TESTBENCH / "release" / "first" / "board.json").read_text())
    sent = bytes.fromhex(stored["sent"])
    answer = subprocess.run(board(), input=sent, stdout=subprocess.PIPE).stdout
    assert answer.hex() == stored["answer"]
    assert [kind for kind, _, _ in decode(answer)] == [IDENTITY, RESULT, RESULT]


@pytest.mark.parametrize("unit", [TINY, FINITE, "cdna3.f64", "cdna3.i8"])
def test_export_is_clean_in_verilator_and_icarus(mfmasim, tmp_path, unit):
    assert mfmasim("export", unit, "--board", "HX8K", "--count", 1, "-o", tmp_path).returncode == 0
    run(tmp_path, "verilator", "--lint-only", "-Wall", "--top-module", "mfma_hx8k", *SOURCES)
    run(tmp_path, "iverilog", "-g2012", "-s", "mfma_hx8k", "-t", "null", *SOURCES)


def test_export_is_clean_in_yosys(export):
    files = " ".join((export / name).read_text() for name in ("files.f", "board.f")).split()
    script = f"read_verilog -sv {' '.join(files)}; hierarchy -check -top mfma_hx8k; proc; check"
    run(export, "yosys", "-q", "-e", ".*", "-p", script)


def test_unknown_board_is_refused(mfmasim, tmp_path):
    result = mfmasim("export", TINY, "--board", "arty", "-o", tmp_path / "out")
    assert result.returncode == 2 and "hx8k" in result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("depth", [32, 2])
def test_axi_stream_keeps_results_and_tlast_under_stalls(export, vectors, depth):
    sizes = [f"-Paxis_tb.Vectors={len(vectors)}", f"-Paxis_tb.Depth={depth}"]
    bench = ["-s", "axis_tb", "-o", "axis.vvp", *sizes, *SOURCES, HERE / "axis_tb.sv"]
    run(export, "iverilog", "-g2012", *bench)
    total, in_50_clocks = map(int, re.findall(r"\d+", run(export, "vvp", "axis.vvp"))[:2])
    assert total == len(vectors)
    assert (in_50_clocks == 50) == (depth == 32)


@pytest.mark.parametrize("seed", range(1, 6))
def test_harness_answers_from_any_state_at_power_up(board, vectors, seed):
    wire = encode(IDENTIFY, 0x7E7D5E5D) + requests(vectors[:50])
    identity = (IDENTITY, 0x7E7D5E5D, TINY_IDENTITY)
    assert converse(board(seed=seed), wire) == [identity, *results(vectors[:50])]


@pytest.mark.parametrize("clocks", [3.92, 4.08])
def test_harness_tolerates_a_rate_that_is_two_percent_off(board, vectors, clocks):
    assert converse(board(clocks=clocks), requests(vectors[:50])) == results(vectors[:50])


def test_harness_ignores_a_request_with_any_bit_flipped_or_any_byte_missing(board, vectors):
    block, d = vectors[0]
    good = encode(BLOCK, 1, block)
    bad = [encode(BLOCK, 2, block + bytes(extra)) for extra in (1, 32, 64)]
    bad += [encode(BLOCK, 2, block[1:]), encode(IDENTIFY, 2, block), encode(3, 2, block)]
    for at in range(1, len(good) - 1):
        head, (byte, *tail) = good[:at], good[at:]
        bad += [head + bytes([byte ^ 1 << bit, *tail]) for bit in range(8)] + [head + bytes(tail)]
    assert converse(board(), b"".join(bad) + good) == [(RESULT, 1, d)]


def test_harness_survives_a_flood(board):
    """An identity is longer than its request, so the queue overflows."""
    flood = b"".join(encode(IDENTIFY, number) for number in range(500))
    *some, last = converse(board(), flood + bytes(6000) + encode(IDENTIFY, 999))
    assert 200 < len(some) < 500 and last == (IDENTITY, 999, TINY_IDENTITY)


@pytest.mark.parametrize(
    "fault, number, kind", [("loses", 5, HANG), ("sticks", 6, HANG), ("repeats", 5, EXTRA)]
)
def test_harness_reports_a_faulty_unit_and_carries_on(board, vectors, fault, number, kind):
    expected = results(vectors[:10])
    expected[number] = (kind, number, b"")
    assert converse(board(fault), requests(vectors[:10])) == expected


# The program, through a pseudo-terminal.


class Noise:
    """Damages about one byte in `period`."""

    def __init__(self, kind, period, seed=1):
        self.kind, self.period, self.random, self.count = kind, period, random.Random(seed), 0

    def damage(self, byte):
        if self.random.randrange(self.period):
            return [byte]
        self.count += 1
        if self.kind == "stray":
            return [self.random.choice([0x7E, 0x7D, self.random.randrange(256)]), byte]
        return [] if self.kind == "dropped" else [byte ^ self.random.randrange(1, 256)]

    def __call__(self, data):
        return bytes(out for byte in data for out in self.damage(byte))


def dead_after(count):
    def damage(data):
        nonlocal count
        data = data[:count]
        count -= len(data)
        return data

    return damage


@pytest.fixture
def check(mfmasim):
    def run_check(cable, *more, unit=TINY):
        return mfmasim("check", unit, "--serial", cable.device, "--count", 100, *more, timeout=120)

    return run_check


def passed(result):
    assert result.returncode == 0, result.stdout + result.stderr
    return int(re.fullmatch(r"(\d+) passed, 0 failed", result.stdout.splitlines()[-1])[1])


def assert_error(result, cable, cause):
    assert result.returncode == 2, result.stdout + result.stderr
    assert f"{cable.device}: " in result.stderr and cause in result.stderr


def test_sound_board_passes_twice(board, check):
    with Cable(board()) as cable:
        assert passed(check(cable)) == passed(check(cable)) >= 100


@pytest.mark.parametrize("direction", ["to_board", "to_host"])
@pytest.mark.parametrize("kind", ["dropped", "corrupted", "stray"])
def test_damaged_bytes_are_retried(board, check, kind, direction):
    noise = Noise(kind, 150)
    with Cable(board(), **{direction: noise}) as cable:
        assert passed(check(cable)) >= 100
    assert noise.count >= 5


def test_repeated_and_late_replies_are_not_taken_for_others(board, check):
    history = bytearray()

    def with_echoes(data):
        out = bytearray()
        for byte in data:
            history.append(byte)
            out.append(byte)
            if history.endswith(b"\x7e\x7e"):
                out += history[-40:]
        return bytes(out)

    with Cable(board(), to_host=with_echoes) as cable:
        assert passed(check(cable)) >= 100


@pytest.mark.parametrize("noisy", [False, True])
def test_wrong_results_fail_on_any_link(board, check, noisy):
    noise = [Noise("corrupted", 300, seed) for seed in (1, 2) if noisy]
    with Cable(board("errs"), *noise) as cable:
        result = check(cable)
    assert result.returncode == 1, result.stdout + result.stderr
    assert re.fullmatch(r"\d+ passed, [1-9]\d* failed", result.stdout.splitlines()[-1])


@pytest.mark.parametrize(
    "fault, finding", [("loses", "hangs"), ("sticks", "hangs"), ("repeats", "extra result")]
)
def test_faulty_handshake_is_a_finding_and_the_board_recovers(board, check, fault, finding):
    with Cable(board(fault)) as cable:
        result = check(cable)
        assert result.returncode == 1 and finding in result.stdout + result.stderr
        assert passed(check(cable)) >= 100


@pytest.mark.parametrize("unit", ["cdna3.f16", TINY.replace("block=2", "block=4")])
def test_board_with_another_unit_is_refused(board, check, unit):
    with Cable(board()) as cable:
        held = "holds a unit with a=ieee-e3m2,b=ieee-e3m2,out=ieee-e5m4,block=2, not"
        assert_error(check(cable, unit=unit), cable, held)


def test_link_that_dies_is_an_error(board, check):
    with Cable(board(), to_host=dead_after(500)) as cable:
        assert_error(check(cable), cable, "check ")


def test_hopeless_noise_is_an_error(board, check):
    with Cable(board(), Noise("corrupted", 6)) as cable:
        assert_error(check(cable), cable, "check ")


def test_wrong_baud_rate_is_an_error(board, check):
    with Cable(board(clocks=8)) as cable:
        assert_error(check(cable), cable, "no reply in 10 tries")


def test_port_that_only_echoes_is_an_error(check):
    with Cable(["cat"]) as cable:
        assert_error(check(cable), cable, "no valid reply")


@pytest.mark.parametrize("after", [1, 1000])
def test_unplugged_port_is_an_error(board, check, after):
    with Cable(board(), unplug_after=after) as cable:
        assert_error(check(cable), cable, "unplugged")


@pytest.mark.parametrize(
    "identity, cause",
    [
        (b"\x02" + TINY_IDENTITY[1:] + b"more", "version 2 of the protocol"),
        (TINY_IDENTITY[:-2] + b"\x00\x0b", "describes no unit"),
        (struct.pack("<B3IBB", 1, 0x4000201, 0x4000302, 0x817, 3, 11), "a=e2m1,b=e3m2,out=f32"),
        (struct.pack("<B3IBB", 1, 0x4000403, 0x4000302, 0x817, 3, 11), "describes no unit"),
        (b"\x01" + b"\xff" * 14, "describes no unit"),
    ],
)
def test_strange_identity_is_refused(check, identity, cause):
    def answer(request):
        return b"".join(encode(IDENTITY, sequence, identity) for _, sequence, _ in decode(request))

    with Cable(["cat"], to_board=answer) as cable:
        assert_error(check(cable), cable, cause)


@pytest.mark.soak
def test_board_with_formats_that_have_no_special_values_passes(mfmasim, check, tmp_path):
    assert mfmasim("export", FINITE, "--board", "hx8k", "-o", tmp_path).returncode == 0
    program = verilate(tmp_path, *SOURCES, "-GBaud=3000000", optimise="-O1")
    with Cable([str(program), "4"]) as cable:
        result = check(cable, unit=FINITE)
    assert result.returncode == 0 and result.stdout.endswith(" passed, 0 failed\n"), result.stderr


def test_what_is_no_port_is_refused_and_left_alone(mfmasim, tmp_path):
    notes = tmp_path / "notes"
    notes.write_text("mine")
    for options, cause in [
        ([notes], "not a serial port"),
        ([tmp_path / "absent"], "plugged in"),
        ([notes, "--baud", 12345], "not a standard rate"),
    ]:
        result = mfmasim("check", TINY, "--serial", *options)
        assert result.returncode == 2 and cause in result.stderr
    assert notes.read_text() == "mine"


def test_probe_identifies_the_unit_over_a_noisy_link(mfmasim, board):
    formats = ["--a", "ieee-e3m2", "--b", "ieee-e3m2", "--out", "ieee-e5m4"]
    with Cable(board(), Noise("dropped", 20000), Noise("stray", 20000)) as cable:
        result = mfmasim("probe", *formats, "--serial", cable.device, "--count", 1000, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
    rows = mfmasim("gen", TINY, "--count", 2000, "--seed", 9).stdout
    assert (
        passed(
            mfmasim("replay", "-", "--engine", "c", "--unit", result.stdout.split()[-1], stdin=rows)
        )
        == 2000
    )
