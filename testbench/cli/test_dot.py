"""mfmasim dot."""

import pytest

pytestmark = pytest.mark.sanitize


@pytest.mark.parametrize(
    "line, output",
    [
        ("cdna3.f16 --a 2048,2048 --b 2048,-2048 --c -0x1p-10", "be800000 -0.25"),
        ("cdna1.f16 --a 2048,2048 --b 2048,-2048 --c -0x1p-10", "ba800000 -0.0009765625"),
        ("cdna3.f16 --bits --a 3C00,0x4000 --b 4200,4400 --c 0", "41300000 11"),
        ("cdna3.f16 --a -inf --b 2", "ff800000 -inf"),
        ("hopper.f16 --a nan --b 1", "7fffffff nan"),
        ("cdna3.f64 --a 1.5 --b -2 --c 1", "c000000000000000 -2"),
        ("cdna3.i8 --a -128,1 --b 127,1", "ffffc081 -16255"),
        ("cdna4.e2m1.mx --a 6 --b 1.5 --scale-a 0x1p-3 --scale-b 2 --c 1", "40500000 3.25"),
        ("cdna4.e2m1.mx --bits --a 7 --b 3 --scale-a 7c --scale-b 80", "40100000 2.25"),
        ("b200.e4m3.mx,block=1,scale_block=1 --a 1,1 --b 1,1 --scale-b 4,0.5", "40900000 4.5"),
        ("b200.e4m3.mx --a 0 --b 0 --scale-a nan", "7fffffff nan"),
    ],
)
def test_result_is_bits_then_value(mfmasim, line, output):
    result = mfmasim("dot", *line.split())
    assert (result.returncode, result.stdout, result.stderr) == (0, output + "\n", "")


@pytest.mark.parametrize(
    "unit, a, c, bits",
    [
        # 2^-9 + 63 (2 - 2^-23)^2 + (4 - 2^-22) is nearest to 2^8 + 2^-9 - 2^-15.
        ("cdna1.f32,block=64", "3b000000" + ",3fffffff" * 63, "407fffff", "4380003f"),
        # 64 * 65504^2 is exact, and takes 64 bits and a sign on the grid of align_bits.
        ("volta.f16,block=64,align_bits=56", "7bff" + ",7bff" * 63, "0", "527fc004"),
    ],
    ids=["exact", "fused"],
)
def test_the_widest_block_keeps_every_carry(mfmasim, unit, a, c, bits):
    b = a.replace("3b000000", "3f800000")
    assert mfmasim.json("dot", unit, "--bits", "--a", a, "--b", b, "--c", c)["bits"] == bits


def test_json_has_the_bits_as_a_hex_string(mfmasim):
    report = mfmasim.json("dot", "mi300x.f16", "--a", "2", "--b", "3")
    assert report == {"unit": "cdna3.f16", "bits": "40c00000", "value": "6"}


@pytest.mark.parametrize(
    "typed, value",
    [
        ("0.1", "0.0999755859375"),
        ("1e6", "inf"),
        ("2049", "2048"),
        ("2049.00000000000000000001", "2050"),  # rounding to a double first would make it a tie
    ],
)
def test_value_that_does_not_fit_is_rounded_once_with_a_warning(mfmasim, typed, value):
    result = mfmasim("dot", "cdna1.f16", "--a", typed, "--b", "1")
    assert (result.returncode, result.stdout.split()[1]) == (0, value)
    assert f"warning: --a: {typed} does not fit f16" in result.stderr


def test_pattern_typed_without_bits_draws_a_warning(mfmasim):
    result = mfmasim("dot", "cdna3.f16", "--a", "0x3c00", "--b", "1")
    assert result.stdout == "46700000 15360\n"
    assert "0x3c00 is read as a number; for a pattern, add --bits" in result.stderr


@pytest.mark.parametrize(
    "line, cause",
    [
        ("--a 1", "--b is missing"),
        ("--a 1,2 --b 1", "--a has 2 values and --b has 1"),
        ("--a 1 --b one", "--b: 'one' is not a number"),
        ("--a , --b 1", "--a: no value"),
        ("--a 1 --b 1 --c 1,2", "--c takes one value"),
        ("--bits --a 13c00 --b 1", "too wide for the 16 bits of f16"),
    ],
)
def test_bad_operand_is_named(refused, line, cause):
    assert cause in refused("dot", "cdna3.f16", *line.split())


@pytest.mark.parametrize(
    "line, cause",
    [
        ("cdna4.e4m3 --scale-a 1", "--scale-a: cdna4.e4m3_e4m3 takes no scales"),
        ("cdna4.e4m3.mx --scale-b 1,1", "need 1 scale"),
        ("cdna4.e4m3.mx --scale-b 3", "--scale-b: a scale is a power of two"),
        ("cdna4.e4m3.mx --scale-a 0x1p128", "a scale is a power of two"),
        ("cdna4.e4m3.mx --scale-a 0x7f", "add --bits"),
        ("cdna4.e4m3.mx --bits --scale-a 100", "a scale is a byte in hex"),
    ],
)
def test_bad_scales_are_refused(mfmasim, line, cause):
    result = mfmasim("dot", *line.split(), "--a", "1", "--b", "1")
    assert (result.returncode, result.stdout) == (2, "") and cause in result.stderr


def test_gen_fills_in_a_scaled_row_and_explain_reads_it(mfmasim, tmp_path):
    rows = tmp_path / "rows.vec"
    rows.write_text("7 * 7c | 3 * 80 | 0 | ?\n")
    assert mfmasim("gen", "cdna4.e2m1.mx", "--fill", rows, "-o", rows).returncode == 0
    lines = rows.read_text().splitlines()
    assert lines[-1] == "7 * 7c | 3 * 80 | 00000000 | 40100000"
    report = mfmasim.json("explain", f"{rows}:{len(lines)}", "--vs", "cdna3.f16")
    assert (report["scale_a"], report["scale_b"], report["value"]) == (["7c"], ["80"], "2.25")
    assert (report["vs"]["a"], report["vs"]["value"]) == (["3a00"], "2.25")
