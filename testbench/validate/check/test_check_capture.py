"""check --capture, on captures made here from the blocks of gen --memh."""

import random
import re
import subprocess

import pytest

pytestmark = pytest.mark.sanitize

UNIT = "cdna3.f16"
MAP = "a=x,b=y,c=acc_in,d=acc_out"
PLAIN = {"top/u/x": 128, "top/u/y": 128, "top/u/acc_in": 32, "top/u/acc_out": 32}
PORTS = {"a_i": 128, "b_i": 128, "c_i": 32, "d_o": 32}
PORTS |= dict.fromkeys(["valid_i", "ready_o", "valid_o", "ready_i"], 1)
RADIXES = {
    "HEX": lambda value, width: f"{value:0{-(-width // 4)}x}",
    "BINARY": lambda value, width: f"{value:0{width}b}",
    "OCTAL": lambda value, width: f"{value:0{-(-width // 3)}o}",
    "UNSIGNED": lambda value, width: str(value),
    "SIGNED": lambda value, width: str(value - (value >> (width - 1) << width)),
}


def generate(mfmasim, folder, unit):
    assert mfmasim("gen", unit, "--count", 300, "--memh", folder).returncode == 0
    files = [(folder / f"{name}.memh").read_text().split() for name in "abcd"]
    return [tuple(int(word, 16) for word in block) for block in zip(*files)]


@pytest.fixture(scope="module")
def blocks(mfmasim, tmp_path_factory):
    return generate(mfmasim, tmp_path_factory.mktemp("blocks"), UNIT)


def delayed(blocks, latency=4):
    """Samples of a design without a handshake, which was running before they began."""
    return [[*now[:3], then[3]] for then, now in zip(blocks, blocks[latency:])]


def handshaken(blocks, latency=5):
    """Samples of mfma_dot's ports, with gaps, stalls, and noise wherever valid is low."""
    rng, stages, samples, waiting = random.Random(1), [None] * latency, [], list(blocks)
    while waiting or any(stages):
        valid_i, ready_i = bool(waiting) and rng.random() < 0.7, rng.random() < 0.7
        ready_o = ready_i or not stages[-1]
        inputs = waiting[0] if valid_i else rng.choice(blocks)
        result = (stages[-1] or rng.choice(blocks))[3]
        samples.append([*inputs[:3], result, valid_i, ready_o, bool(stages[-1]), ready_i])
        if ready_o:
            stages = [waiting.pop(0) if valid_i else None, *stages[:-1]]
    return [list(map(int, sample)) for sample in samples]


def ila(*windows, probes=PLAIN, radix="HEX", radix_row=True):
    names = [name if "[" in name or w == 1 else f"{name}[{w - 1}:0]" for name, w in probes.items()]
    rows = [["Sample in Buffer", "Sample in Window", "TRIGGER", *names]]
    rows += [["Radix - UNSIGNED", "UNSIGNED", "UNSIGNED", *[radix] * len(names)]] * radix_row
    samples = [(i, sample) for window in windows for i, sample in enumerate(window)]
    for number, (i, sample) in enumerate(samples):
        rows.append([number, i, int(i == 0), *map(RADIXES[radix], sample, probes.values())])
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def with_cell(text, line, column, cell):
    rows = [row.split(",") for row in text.splitlines()]
    rows[line - 1][column] = cell
    return "".join(",".join(row) + "\n" for row in rows)


@pytest.fixture
def check(mfmasim, tmp_path):
    def run(text, *options, status=0, columns=MAP, unit=UNIT):
        path = tmp_path / "ila.csv"
        path.write_bytes(text.encode())
        mapping = ["--map", columns] if columns else []
        result = mfmasim("check", unit, "--capture", path, *mapping, *options)
        assert result.returncode == status, result.stdout + result.stderr
        return result.stderr + result.stdout

    return run


def counts(output):
    return tuple(map(int, re.search(r"(\d+) passed, (\d+) failed\n$", output).groups()))


@pytest.mark.parametrize("radix", RADIXES)
def test_every_radix_reads_the_same(check, blocks, radix):
    assert counts(check(ila(delayed(blocks)[:50], radix=radix))) == (46, 0)


@pytest.mark.parametrize("radix", ["HEX", "BINARY"])
def test_radix_row_is_optional(check, blocks, radix):
    assert counts(check(ila(delayed(blocks)[:50], radix=radix, radix_row=False))) == (46, 0)


@pytest.mark.parametrize("latency", [0, 1, 37])
def test_latency_is_detected(check, blocks, latency):
    output = check(ila(delayed(blocks, latency)[:90]))
    assert counts(output) == (90 - latency, 0) and f"latency of {latency}\n" in output


def test_given_latency_is_obeyed(check, blocks):
    text = ila(delayed(blocks)[:50])
    assert counts(check(text, "--latency", 4)) == (46, 0)
    check(text, "--latency", 3, status=1)


@pytest.mark.parametrize("unit", ["cdna3.fp8_bf8", "cdna2.f64", "cdna1.i8"])
def test_widths_follow_the_unit(check, mfmasim, tmp_path, unit):
    samples = delayed(generate(mfmasim, tmp_path, unit))[:30]
    text = "a,b,c,d\n" + "".join(",".join(map(hex, sample)) + "\n" for sample in samples)
    assert counts(check(text, unit=unit, columns=None)) == (26, 0)


@pytest.mark.parametrize("sample", [4, 20, 49])
def test_one_wrong_bit_fails_with_its_line(check, blocks, sample):
    samples = delayed(blocks)[:50]
    samples[sample][3] ^= 1
    output = check(ila(samples), status=1)
    assert counts(output) == (45, 1) and f"ila.csv:{sample + 3}" in output


def test_nothing_is_paired_across_windows_or_deleted_rows(check, blocks):
    samples = delayed(blocks)
    assert counts(check(ila(samples[:30], samples[100:130], samples[200:230]))) == (78, 0)
    lines = ila(samples[:60]).splitlines(keepends=True)
    assert counts(check("".join(lines[:22] + lines[32:]))) == (42, 0)


def test_nothing_is_paired_across_a_reset(check, blocks):
    samples = [[*sample, 0] for sample in delayed(blocks)]
    text = ila(samples[:20] + [[0, 0, 0, 1, 1]] + samples[50:70], probes=PLAIN | {"rst": 1})
    assert counts(check(with_cell(text, 23, 6, "xxxxxxxx"))) == (32, 0)


@pytest.mark.parametrize("options", [(), ("--latency", 5)])
def test_handshake_is_followed_from_blocks_in_flight(check, blocks, options):
    samples = handshaken(blocks[:60])
    windows = [samples[start:] for start in (0, 13, 29, 41)]
    taken = sum(sample[4] & sample[5] for window in windows for sample in window)
    assert counts(check(ila(*windows, probes=PORTS), *options, columns=None)) == (taken, 0)


def test_valid_without_its_partner_selects_by_the_clock(check, blocks):
    samples = [[*sample, i % 2] for i, sample in enumerate(delayed(blocks)[:44])]
    for idle in samples[::2]:
        idle[3] ^= 1
    text = ila(samples, probes=PLAIN | {"go": 1})
    assert counts(check(text, columns=MAP + ",in_valid=go")) == (20, 0)


def test_lost_and_extra_results_are_named(check, blocks):
    samples = handshaken(blocks[:40]) + [[0, 0, 0, 0, 0, 1, 0, 1] for _ in range(20)]
    samples[-10][4] = 1
    lost = check(ila(samples, probes=PORTS), columns=None, status=1)
    assert counts(lost) == (40, 1)
    assert f"ila.csv:{len(samples) - 7}: a result is lost" in lost
    samples[-10][4:7] = 0, 1, 1
    extra = check(ila(samples, probes=PORTS), columns=None, status=1)
    assert f"ila.csv:{len(samples) - 7}: this result is extra" in extra


def test_detection_does_not_explain_away_an_early_extra_result(check, blocks):
    idle = [[0, 0, 0, 0, 0, 1, int(i == 10), 1] for i in range(20)]
    text = ila(idle + handshaken(blocks[:40]), probes=PORTS)
    assert "ila.csv:13: this result is extra" in check(text, columns=None, status=1)


def test_buses_may_be_split_joined_or_sliced(check, blocks):
    probes = {"x[63:0]": 64, "x[127:64]": 64, "lo": 16, "hi": 16, "tdata": 160}
    samples = [
        [a % 2**64, a >> 64, c % 2**16, c >> 16, b << 32 | d]
        for a, b, c, d in delayed(blocks)[:30]
    ]
    columns = "a=x,b=tdata[159:32],c=hi+lo,d=tdata[31:0]"
    assert counts(check(ila(samples, probes=probes), columns=columns)) == (26, 0)


def test_a_column_for_each_element(check, blocks):
    rows = [[f"a[{k}]" for k in range(8)] + ["b", "c", "d"]]
    for a, *rest in delayed(blocks)[:30]:
        rows.append([f"{n:x}" for n in [a >> 16 * k & 0xFFFF for k in range(8)] + rest])
    assert counts(check("\n".join(map(",".join, rows)), columns=None)) == (26, 0)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(",", ";").upper(),
        lambda text: text.replace(",", "\t").rstrip(),
        lambda text: "Board 2, run 7\n\n" + text.replace("\n", ",,\n,,,\n"),
        lambda text: re.sub(r"[^,\n]+", r' "\g<0>"', text),
    ],
)
def test_files_as_people_save_them(check, blocks, save):
    assert counts(check(save(ila(delayed(blocks)[:30])))) == (26, 0)


@pytest.mark.parametrize("options", [(), ("--latency", 4)])
def test_idle_capture_is_no_pass(check, blocks, options):
    assert "idle" in check(ila([blocks[0]] * 50), *options, status=2)
    assert "passed" not in check(ila(delayed([blocks[0]] * 50 + blocks[1:4])), *options, status=2)


def test_held_inputs_count_once(check, blocks):
    held = [block for block in blocks[:11] for _ in range(8)]
    assert counts(check(ila(delayed(held)))) == (11, 0)


def test_repeating_inputs_leave_the_latency_ambiguous(check, blocks):
    text = ila(delayed(blocks[:6] * 12))
    assert "ambiguous: both 4 and 10 fit" in check(text, status=2)
    assert counts(check(text, "--latency", 4)) == (64, 0)


def test_detection_says_when_nothing_fits(check, blocks):
    stuck = [[*sample[:3], 0xFFC00000] for sample in delayed(blocks)]
    assert "found no latency" in check(ila(stuck), status=2)
    assert "no block has its result" in check(ila(stuck[:9]), "--latency", 9, status=2)


@pytest.mark.parametrize(
    "column, cell, cause",
    [
        (3, "3cXX", "a has x or z digits"),
        (6, "xxxxxxxx", "d has x or z digits"),
        (5, "13f800000", "top/u/acc_in[31:0]: '13f800000' is too wide for 32 bits"),
        (5, "1.2E+07", "top/u/acc_in[31:0]: '1.2E+07' is no hex number"),
        (4, "", "top/u/y[127:0]: the value is missing"),
        (4, "1,2", "the header has 7 cells, but this line has 8"),
    ],
)
def test_bad_cell_is_named_with_its_line(check, blocks, column, cell, cause):
    text = with_cell(ila(delayed(blocks)[:30]), 12, column, cell)
    assert f"ila.csv:12: {cause}" in check(text, status=2)


@pytest.mark.parametrize("missing", [2, 9, 30])
def test_cut_off_file_is_refused(check, blocks, missing):
    text = ila(delayed(blocks)[:30])[:-missing]
    assert "ila.csv:32: the file is cut off" in check(text, status=2)


@pytest.mark.parametrize(
    "columns, cause",
    [
        (
            None,
            "ila.csv:1: which column is a? Name it with --map a=NAME\ncolumns without a role: S",
        ),
        ("a=x,b=y,c=acc_in,d=y", "'y' has 128 bits, but d must have 32, for 1 x f32"),
        ("a=x,b=y,c=acc_in,d=x[140:109]", "no column holds bit 128 of 'x'"),
        (MAP + ",in_valid=go", "'go' may be u0/go or u1/go"),
        (MAP + ",out_ready=u0/go", "only with in_valid and out_valid"),
        (MAP + ",in_vaild=go", "in_valid"),
        (MAP + ",a=y", "role a is given twice"),
    ],
)
def test_bad_map_is_explained(check, blocks, columns, cause):
    samples = [[*sample, 1, 1] for sample in delayed(blocks)[:30]]
    text = ila(samples, probes=PLAIN | {"u0/go": 1, "u1/go": 1})
    assert cause in check(text, columns=columns, status=2)


def test_deadlock_is_no_pass(check, blocks):
    samples = handshaken(blocks[:40])[:50]
    frozen = [[*samples[-1][:4], 1, 0, 0, 0]]
    assert counts(check(ila(samples + frozen * 3, probes=PORTS), columns=None))[1] == 0
    output = check(ila(samples + frozen * 60, probes=PORTS), columns=None, status=1)
    assert "results are lost" in output


def test_results_that_stop_are_no_pass(check, blocks):
    probes, columns = PLAIN | {"done": 1}, MAP + ",out_valid=done"
    samples = [[*sample, int(i < 20)] for i, sample in enumerate(delayed(blocks)[:80])]
    output = check(ila(samples, probes=probes), columns=columns, status=1)
    assert "results stop" in output and "64 of 80 blocks went unchecked" in output
    idle = ila(samples[:20] + samples[20:21] * 60, probes=probes)
    assert counts(check(idle, columns=columns)) == (16, 0)


def test_result_after_a_reset_is_extra(check, blocks):
    probes = PORTS | {"rst": 1}
    busy = [[*sample, 0] for sample in handshaken(blocks[:30])]
    reset, stale = [[0, 0, 0, 0, 0, 0, 0, 1, 1]], [[0, 0, 0, 7, 0, 1, 1, 1, 0]]
    assert counts(check(ila(busy + reset + busy, probes=probes), columns=None)) == (60, 0)
    output = check(ila(busy + reset + stale + busy, probes=probes), columns=None, status=1)
    assert f"ila.csv:{len(busy) + 4}: this result is extra" in output


def test_unchecked_blocks_are_counted(check, blocks):
    assert "4 of 50 blocks went unchecked" in check(ila(delayed(blocks)[:50]))
    assert "\n0 of 50 blocks went unchecked\n" in check(ila(delayed(blocks, 0)[:50]))


def test_column_that_is_not_needed_may_hold_anything(check, blocks):
    text = ila([[*sample, 0] for sample in delayed(blocks)[:30]], probes=PLAIN | {"mode": 1})
    assert counts(check(with_cell(text, 12, 7, "SIGNED"))) == (26, 0)


def test_inverted_bit(check, blocks):
    samples = [[*sample[:5], 1 - sample[5], *sample[6:]] for sample in handshaken(blocks[:40])]
    probes = {name.replace("ready_o", "busy"): width for name, width in PORTS.items()}
    assert counts(check(ila(samples, probes=probes), columns="in_ready=!busy")) == (40, 0)


def test_signaltap(check, blocks):
    names = [f"top:t|dot:u|{name[6:]}[{width - 1}..0]" for name, width in PLAIN.items()]
    bit = "top:t|dot:u|acc_out[0]"
    lines = ["Groups:", *(f"{name} =, {name[:-6]}1], hex" for name in names), "", "Data:"]
    lines += [", ".join(["time unit: ns", *names, bit, ""]), "0, X, X, X, X, X, "]
    for time, sample in enumerate(delayed(blocks)[:30]):
        lines.append(", ".join([str(time), *(f"{n:X}" for n in sample), str(sample[3] % 2), ""]))
    assert counts(check("\n".join(lines) + "\n")) == (26, 0)


@pytest.mark.parametrize("marks", ["clear", "first", "first,last"])
def test_design_that_keeps_its_own_sum(check, marks):
    rng, lines, total, shown = random.Random(1), ["a,b,d,in_valid," + marks], 1234, 0
    for clock in range(60):
        a, b, starts = rng.randrange(128), rng.randrange(128), clock % 7 == 3
        levels = {"clear": starts, "first": starts, "last": clock % 7 == 2}
        cells = [a, b, shown, 1, *(levels[mark] for mark in marks.split(","))]
        lines.append(",".join(hex(cell) for cell in cells))
        shown = total = (0 if starts else total) + (0 if starts and marks == "clear" else a * b)
    text, unit = "\n".join(lines) + "\n", "cdna1.i8,block=1"
    passed = {"clear": 48, "first": 56, "first,last": 8}[marks]
    assert counts(check(text, columns=None, unit=unit)) == (passed, 0)
    assert counts(check(with_cell(text, 26, 2, "0x1"), columns=None, unit=unit, status=1))[1] == 1


@pytest.fixture(scope="module")
def simulated(mfmasim, tmp_path_factory):
    """The waveform that Icarus leaves of an exported testbench, with every module's signals."""
    folder = tmp_path_factory.mktemp("simulated")
    assert mfmasim("export", "cdna1.i8", "--count", 100, "-o", folder).returncode == 0
    (folder / "dump.v").write_text("module dump; initial $dumpvars(0, mfma_dot_tb); endmodule\n")
    for line in (
        "iverilog -g2012 -s mfma_dot_tb -s dump -f files.f mfma_dot_tb.sv dump.v",
        "vvp a.out",
    ):
        subprocess.run(line.split(), cwd=folder, check=True)
    subprocess.run(["vcd2fst", "dump.vcd", "dump.fst"], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("name", ["dump.vcd", "dump.fst"])
def test_waveform_is_sampled_on_its_clock(mfmasim, simulated, name):
    report = mfmasim.json("check", "cdna1.i8", "--capture", simulated / name)
    assert report["passed"] > 100 and report["unchecked"] == 3  # those that its reset drops
    line = "check", "cdna1.i8,saturate=1", "--capture", simulated / name
    assert f"{name} at time " in mfmasim.json(*line, status=1)["failures"][0]["message"]


def test_waveform_that_cannot_be_followed(refused, simulated, tmp_path):
    line = "check", "cdna1.i8", "--capture"
    assert "which signal is the clock" in refused(*line, simulated / "dump.vcd", "--map", "clk=")
    (tmp_path / "cut.vcd").write_text((simulated / "dump.vcd").read_text()[:500])
    assert "cut.vcd is cut off" in refused(*line, tmp_path / "cut.vcd")
    (tmp_path / "cut.fst").write_text("no waveform")
    assert "is it a whole FST file" in refused(*line, tmp_path / "cut.fst")
