"""Waveforms and their save files, as GTKWave shows them."""

import re
import subprocess

import pytest

# 2048 * 2048 - 2048 * 2048 - 2^-10 = -1/4
ROW = "unit: cdna3.f16\n6800 6800 | e800 6800 | ba800000 | be800000\n"

SCRIPT = """
proc show {} {
    for {set i 0} {$i < [gtkwave::getTotalNumTraces]} {incr i} {
        set name [gtkwave::getTraceNameFromIndex $i]
        puts "trace|$name|[gtkwave::getTraceValueAtMarkerFromIndex $i]"
    }
}
catch show
gtkwave::/File/Quit
"""


def shown(wave):
    """The value of each trace at the save file's marker."""
    script = wave.with_name("show.tcl")
    script.write_text(SCRIPT)
    command = ["xvfb-run", "-a", "gtkwave", "-S", script, wave, wave.with_suffix(".gtkw")]
    command += ["--rcvar", "hier_max_level 0"]  # whole names
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return dict(re.findall(r"^trace\|(.*)\|(.*)$", done.stdout, re.MULTILINE))


def missing(wave, traces):
    """GTKWave drops a signal that the dump lacks without a word."""
    named = re.findall(r"^\+\{(.*?)\} ", wave.with_suffix(".gtkw").read_text(), re.MULTILINE)
    assert len(named) > 20
    return [name for name in named if name not in traces]


def record(mfmasim, wave, text=ROW):
    result = mfmasim("replay", "-", "--wave", wave, stdin=text)
    assert result.returncode == 0, result.stdout + result.stderr
    assert f"gtkwave {wave} {wave.with_suffix('.gtkw')}" in result.stderr
    return wave


@pytest.mark.parametrize("name", ["dot.fst", "dot.vcd"])
def test_gtkwave_finds_every_signal_and_shows_floats_as_numbers(mfmasim, name, tmp_path):
    wave = record(mfmasim, tmp_path / name)
    traces = shown(wave)
    assert missing(wave, traces) == []
    assert {"1 multiply", "2 align", "3 sum", "4 join", "5 normalise", "6 round"} <= set(traces)

    values = {"a[0]": 2048, "b[0]": -2048, "c": -(2**-10), "RTL d": -0.25, "C d": -0.25}
    assert {name: float(traces[name]) for name in values} == values
    assert traces["RTL d bits"] == traces["C d bits"] == "BE800000"
    assert (traces["valid_o"], traces["differ"]) == ("1", "0")


def test_wide_checkpoints_and_fp8_operands_are_shown(mfmasim, tmp_path):
    text = "unit: cdna1.f16,a=fp8,b=e4m3,block=2\n7f 01 | fe 00 | 0 | c7d20000\n"
    wave = record(mfmasim, tmp_path / "dot.fst", text)
    traces = shown(wave)
    assert missing(wave, traces) == []

    values = {"a[0]": 240, "a[1]": 2**-10, "b[0]": -448, "RTL d": -240 * 448}
    assert {name: float(traces[name]) for name in values} == values


def test_the_top_exponent_of_a_format_with_no_special_values_shows_as_a_number(mfmasim, tmp_path):
    text = "unit: cdna3.f32,a=e2m1,b=e3m2\n7 | 3f | 0 | c3280000\n"
    traces = shown(record(mfmasim, tmp_path / "dot.fst", text))
    assert [float(traces[name]) for name in ("a[0]", "b[0]", "RTL d")] == [6, -28, -168]


@pytest.mark.parametrize(
    "signal, label",
    [("model_d.value", "C d"), ("slot[0].model", "C multiply.special")],
    ids=["open group", "closed group"],
)
def test_misspelt_signal_would_be_noticed(mfmasim, signal, label, tmp_path):
    wave = record(mfmasim, tmp_path / "dot.fst")
    view = wave.with_suffix(".gtkw")
    view.write_text(view.read_text().replace(signal, signal.replace(".", ".x")))
    assert missing(wave, shown(wave)) == [label]


@pytest.mark.parametrize("name", ["dot.fst", "dot.vcd"])
def test_waveform_is_whole_after_ctrl_c(interrupted, name, tmp_path):
    wave = tmp_path / name
    interrupted(tmp_path, "cosim", "cdna3.f16", "--count", "1e9", "--wave", wave)
    assert set(tmp_path.iterdir()) == {wave, wave.with_suffix(".gtkw")}

    traces = shown(wave)
    assert missing(wave, traces) == []
    assert traces["rst_ni"] in ("0", "1")


def test_missing_folder_is_named(refused, tmp_path):
    wave = tmp_path / "missing" / "dot.fst"
    assert f"cannot write {wave}" in refused("replay", "-", "--wave", wave, stdin=ROW)


@pytest.mark.parametrize(
    "arch", ["cdna1", *(pytest.param(x, marks=pytest.mark.soak) for x in ["cdna3", "cdna4"])]
)
def test_gtkwave_finds_every_signal_of_a_cores_view(mfmasim, arch, tmp_path):
    wave = tmp_path / "core.fst"
    program = "v_mov_b32 v0, 3.0\ns_nop 1\nv_mfma_f32_4x4x1f32 a[0:3], v0, v0, a[0:3]"
    result = mfmasim("run", "-", "--arch", arch, "--wave", wave, stdin=program)
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "33 cycles")
    assert missing(wave, shown(wave)) == []

    dump = subprocess.check_output(["fst2vcd", wave], text=True)
    words = (int(bits, 2).to_bytes(32, "big") for bits in re.findall(r"(?m)^b([01]{256}) ", dump))
    texts = {word.rstrip() for word in words}
    mnemonic = b"v_mfma_f32_4x4x1f32" if arch == "cdna1" else b"v_mfma_f32_4x4x1_16b_f32"
    assert {b"v_mov_b32", b"s_nop 1", mnemonic, b"f32"} <= texts


@pytest.mark.soak
def test_a_scaled_forms_prefix_and_its_64_results_are_shown(mfmasim, tmp_path):
    wave = tmp_path / "core.fst"
    (tmp_path / "in").write_text("v0: " + "22222222 " * 64 + "\nv4: " + "80 " * 64)
    program = "v_mfma_scale_f32_16x16x128_f8f6f4 a[0:3], v[0:3], v[0:3], 0, v4, v4 cbsz:4 blgp:4"
    options = ["--arch", "cdna4", "--load", tmp_path / "in", "--wave", wave]
    assert mfmasim("run", "-", *options, stdin=program).returncode == 0
    dump = subprocess.check_output(["fst2vcd", wave], text=True)
    words = (int(bits, 2).to_bytes(32, "big") for bits in re.findall(r"(?m)^b([01]{256}) ", dump))
    assert {b"scale prefix", b"f8f6f4"} <= {word.rstrip() for word in words}
    assert len(re.findall(r"(?m)^r128 ", dump)) >= 2 * 64  # 32 products of 4, in the RTL and in C
