"""The pictures and waveforms of `run --waves`, against its report and a case worked by hand."""

import os
import re
from collections import Counter
from xml.etree import ElementTree

import pytest
from checkout import TESTBENCH

pytestmark = pytest.mark.sanitize

PING_PONG = TESTBENCH / "programs" / "gemm_pingpong.s"

SMALL = """\
global_load_dword v1, v2, s[4:5]
s_waitcnt vmcnt(0)
v_mfma_f32_32x32x8_f16 a[0:15], v[2:3], v[2:3], 0
v_mfma_f32_32x32x8_f16 a[0:15], v[2:3], v[2:3], a[0:15]
s_endpgm
"""

# At a latency of 20, the load's 256 bytes arrive on clock 24.
SMALL_STATES = [
    (0, "global"),
    (4, "vmcnt"),
    (24, "scalar"),
    (28, "matrix"),
    (32, "busy_unit"),
    (60, "matrix"),
    (64, "drain"),
]

LOOP = """\
again:
v_mfma_f32_32x32x8_f16 a[0:15], v[2:3], v[2:3], 0
s_nop 12
s_add_u32 s2, s2, 1
s_cmp_lt_u32 s2, {rounds}
s_cbranch_scc1 again
s_endpgm
"""


def run(mfmasim, text, waves, *options):
    return mfmasim.json("run", "-", "--arch", "cdna3", "--waves", waves, *options, stdin=text)


def texts(picture):
    return [element.text for element in ElementTree.parse(picture).iterfind(".//{*}text")]


def lanes(picture, name):
    return ElementTree.parse(picture).findall(f".//{{*}}g[@class='{name}']")


def states_in(lane):
    """The column on which each stretch of one state begins."""
    return sorted(
        (int(start), path.find("{*}title").text)
        for path in lane
        for start in re.findall(r"M(\d+) ", path.get("d"))
    )


def changes(vcd):
    """Each variable's clocks and values, by its name in the innermost scope."""
    names, values, clock = {}, {}, None
    for words in map(str.split, vcd.read_text().splitlines()):
        if words[0] == "$scope":
            scope = words[2]
        elif words[0] == "$var":
            names[words[3]] = f"{scope}.{words[4]}"
        elif words[0][0] == "#":
            assert clock is None or int(words[0][1:]) // 10 > clock
            clock = int(words[0][1:]) // 10
        elif words[0][0] != "$":
            code, value = (words[1], words[0][1:]) if words[1:] else (words[0][1:], words[0][0])
            values.setdefault(names[code], []).append((clock, value))
    return values


def durations(values):
    clocks = Counter()
    for (start, value), (end, _) in zip(values, values[1:]):
        clocks[value] += end - start
    return clocks


def test_a_short_run_is_drawn_instruction_by_instruction(mfmasim, tmp_path):
    picture = tmp_path / "t.svg"
    report = run(mfmasim, SMALL, 1, "--memory-latency", 20, "--timeline", picture)
    (wave,), (core,) = lanes(picture, "wave0"), lanes(picture, "core0")
    assert [(4 * column, state) for column, state in states_in(wave)] == SMALL_STATES
    assert core[0].get("d").startswith("M0 12V12H7V0H23V12")  # busy from clock 28 to 92
    assert f"{6400 / report['cycles']:.1f}%" in texts(picture)
    assert not lanes(picture, "core1")


def test_a_waveform_names_each_state_and_line(mfmasim, tmp_path):
    report = run(mfmasim, SMALL, 1, "--memory-latency", 20, "--wave", tmp_path / "t.vcd")
    values = changes(tmp_path / "t.vcd")
    assert values["wave0.state"] == SMALL_STATES + [(report["cycles"], "ended")]
    lines = [(clock, int(bits, 2)) for clock, bits in values["wave0.line"][:-1]]
    assert lines == [(0, 1), (4, 2), (28, 3), (32, 4), (64, 5)]
    assert values["simd0.busy"] == [(0, "0"), (28, "1"), (92, "0")]


def test_a_waveform_of_eight_waves_accounts_for_all_the_work(mfmasim, tmp_path):
    text = PING_PONG.read_text().replace("s2, 256", "s2, 32")
    text = text.replace('.include "', f'.include "{PING_PONG.parent}/')
    run(mfmasim, text, 8, "--wave", tmp_path / "t.vcd")
    values, instructions = changes(tmp_path / "t.vcd"), 4 + 2 * 8  # of each wave
    for wave in range(8):
        assert durations(values[f"wave{wave}.state"])["matrix"] == 4 * instructions
    for simd in range(4):
        assert durations(values[f"simd{simd}.busy"])["1"] == 2 * 32 * instructions


def test_a_long_run_has_a_detail_and_a_small_file(mfmasim, tmp_path):
    picture = tmp_path / "t.svg"
    run(mfmasim, LOOP.format(rounds=1000), 1, "--timeline", picture)
    _, detail = lanes(picture, "wave0")
    starts = [column for column, state in states_in(detail) if state == "matrix"]
    assert {b - a for a, b in zip(starts, starts[1:])} == {1 + 13 + 3}
    assert picture.stat().st_size < 15_000


def test_a_run_of_no_clocks_has_a_timeline(mfmasim, tmp_path):
    picture, wave = tmp_path / "t.svg", tmp_path / "t.vcd"
    run(mfmasim, "s_endpgm\n", 5, "--timeline", picture, "--wave", wave)
    assert texts(picture).count("0.0%") == 4
    assert changes(wave)["wave4.state"] == [(0, "ended")]


@pytest.mark.parametrize(
    "name, shown", [("<b>&é.s".encode(), "<b>&é.s"), (b"a\x01\xff.s", "a??.s")]
)
def test_the_name_of_the_program_stays_text(mfmasim, name, shown, tmp_path):
    source, picture = tmp_path / os.fsdecode(name), tmp_path / "t.svg"
    source.write_text(SMALL)
    done = mfmasim("run", source, "--arch", "cdna3", "--waves", 1, "--timeline", picture)
    assert done.returncode == 0, done.stderr
    assert texts(picture)[0].startswith(f"{shown}: 1 wave on cdna3")


def test_a_waveform_that_is_no_vcd_is_refused(mfmasim, tmp_path):
    options = "--arch", "cdna3", "--waves", 1, "--wave", tmp_path / "t.fst"
    done = mfmasim("run", "-", *options, stdin=SMALL)
    assert done.returncode == 2 and ".vcd" in done.stderr
    assert not list(tmp_path.iterdir())
