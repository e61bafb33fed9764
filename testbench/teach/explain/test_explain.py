"""`explain` as a user meets it. testbench/teach/explain checks its arithmetic."""

import pytest

pytestmark = pytest.mark.sanitize

CANCEL = "--a 2048,2048 --b 2048,-2048".split()
CASE = [*CANCEL, "--c", "-0x1p-10"]
ROW = "6800 6800 | 6800 e800 | ba800000 | be800000"


def words(result):
    assert result.returncode == 0, result.stderr
    assert max(map(len, result.stdout.splitlines())) <= 100
    return " ".join(result.stdout.split())


@pytest.mark.parametrize(
    "arguments, said",
    [
        ("cdna3.f16 --a 2048,2048 --b 2048,-2048 --c 0x1p-10", "from 0.0009765625 to 0."),
        ("cdna1.f16 --a 1,0 --b 2,3", "1 product is zero and left out"),
        ("cdna1.f16 --a 0 --b 0", "No step lost a bit"),
        (
            "cdna1.f16 --a 1 --b 1 --c 0x1p24",
            "guard 1, sticky 0: the dropped bits are exactly half",
        ),
        ("cdna1.f32 --a 1,1 --b 1,-1 --c 0x1p24", "Block 2 of 2"),
        ("cdna1.bf16 --a 0x1p-99 --b 0x1p-99 --c 1", "A : stands for a run of zeros"),
        ("cdna2.f16 --a 0x1p-20 --b 1", "is flushed to 0"),
        ("cdna2.bf16 --a 0x1p-70 --b 0x1p-70", "this unit flushes it"),
        ("cdna3.xf32 --bits --a 3f800001 --b 3f800000", "is truncated to 1 "),
        ("cdna3.bf16 --a 0x1p99,0x1p99 --b 0x1p99,-0x1p99", "result nan (0xffc00000) exact 0 "),
        ("cdna3.f16,saturate=1 --a inf --b 1", "This unit saturates"),
        ("cdna3.f16,family=fixed --a 1 --b 1", "It is a register of 101 bits"),
        ("cdna3.f16,family=fixed,acc_msb=3 --a 3 --b 3", "wrapped around from 9 to -7"),
        ("ieee.bf16,promote=1 --a 1,1 --b 1,1", "promote: The run ends"),
        ("ieee.bf16,round=sr --a 1 --b 1 --c 256", "The dropped bits start with 10000000,"),
        ("cdna3.i8 --a 100 --b 3 --c 2147483640", "wrapped around from 2147483940 to -2147483356"),
        (
            "cdna2.f64 --a 0x1p1023 --b 0x1p1023 --c 0x1p-1074",
            "exact ~8.079251517827751825178719e615",
        ),
        ("cdna2.f64 --a 0x1p-1074 --b 0x1p-1074", "exact ~2.441008624005280586129307e-647"),
    ],
)
def test_it_says_what_happened(mfmasim, arguments, said):
    assert said in words(mfmasim("explain", *arguments.split()))


@pytest.mark.parametrize(
    "other, steps, said",
    [
        ("cdna2.f16", [3, None], "cdna2.f16 loses nothing."),
        ("hopper.f16", [3, 2], "In hopper.f16 that is step 2 (align)"),
        ("cdna3.bf16", [None, None], "They never part"),
        ("hopper.e4m3", [1, 1], "They part at the operands"),
    ],
)
def test_two_units_part_at_the_first_change_that_they_do_not_share(mfmasim, other, steps, said):
    arguments = ["explain", "cdna3.f16", *CASE, "--vs", other]
    report = mfmasim.json(*arguments)
    assert [report["parting"]["step"], report["parting"]["vs_step"]] == steps
    assert report["vs"]["bits"] == mfmasim.json("dot", other, *CASE)["bits"]
    assert said in words(mfmasim(*arguments))


@pytest.mark.parametrize(
    "text, options",
    [
        (f"unit: cdna3.f16\n0 | 0 | 0 | 0\n{ROW}\nnot a row", []),
        (f"\ufeffUNIT: CDNA3.F16\r\n\r\n{ROW.upper()}  # label\r\n", []),
        (f"\n\n{ROW}", ["--unit", "cdna3.f16"]),
    ],
)
def test_a_row_of_a_file_reads_as_its_typed_operands(mfmasim, tmp_path, text, options):
    (tmp_path / "a:b.vec").write_bytes(text.encode())
    result = mfmasim("explain", f"{tmp_path}/a:b.vec:3", *options)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == mfmasim("explain", "cdna3.f16", *CASE).stdout


def test_a_row_that_expects_something_else_draws_a_warning(mfmasim):
    result = mfmasim("explain", "--", "-:2", stdin=f"unit: cdna2.f16\n{ROW}\n")
    assert result.returncode == 0
    assert "expects be800000, but the unit gives ba800000" in result.stderr


def test_the_longest_row_is_explained_and_a_longer_one_refused(mfmasim):
    def explain(count):
        ones = ",".join(count * ["1"])
        return mfmasim("explain", "cdna2.f16", "--a", ones, "--b", ones)

    assert "result 256 " in words(explain(256))
    assert (explain(257).returncode, explain(257).stdout) == (2, "")
    assert "1 to 256 products" in explain(257).stderr


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("x.vec:1", "x.vec:1: there is no row on this line"),
        ("x.vec:9", "x.vec:9: there is no row on this line"),
        ("x.vec", "say which row"),
        ("x.vec:two", "must end in a line number"),
        ("y.vec:2", "y.vec"),
        ("x.vec:2 --c 1", "brings its own operands"),
        ("x.vec:2 --vs cdna9.f16", "--vs: "),
        ("x.vec:2 --wave x.png", ".fst or .vcd"),
        ("cdna3.f16 --a 1", "--b is missing"),
        ("cdna3.f16 --a 1 --b 1 --unit cdna2.f16", "FILE:LINE only"),
    ],
)
def test_bad_input_is_refused_with_its_cause(mfmasim, tmp_path, arguments, cause):
    (tmp_path / "x.vec").write_text(f"unit: cdna3.f16\n{ROW}\n")
    result = mfmasim("explain", *arguments.split(), cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
