"""check without Verilator: its options, and its report on a command."""

import os
import shlex
import subprocess
from xml.etree import ElementTree

import pytest

pytestmark = pytest.mark.sanitize

ONE = "3c00 | 3c00 | 00000000 | ?\n"


@pytest.mark.parametrize(
    "line, cause",
    [
        ("", "give one of --dut, --serial, --capture and --command"),
        ("--dut a.v --command cat", "give one of"),
        ("a.v", "a design's files follow --dut"),
        ("--dut a.v missing.v", "missing.v: No such file"),
        ("--dut .", ". is a folder"),
        ("--dut a.v a.vhd", "all Verilog or all VHDL"),
        ("--dut a.vhd -D X", "--flags passes options to GHDL"),
        ("--dut a.v -y nowhere", "-y nowhere: No such file"),
        ("--dut a.v --tile 2x2", "--tile takes MxNxK"),
        ("--dut a.v --tile 2x2x12", "a multiple of the unit's block"),
        ("--command cat --values subnormal", "--values is all, finite or normal"),
        ("--dut a.v -I nowhere", "--include nowhere: No such file"),
        ("--dut a.v --top=--exe", "--top takes a module's name"),
        ("--dut a.v -D 1x=2", "--define takes NAME"),
        ("--dut a.v -G 'W=1); endmodule'", "--param takes NAME=NUMBER"),
        ("--dut a.v --latency 257", "--latency takes a whole number from 0 to 256"),
        ("--dut a.v --wave a.png", ".fst or .vcd"),
        ("--dut a.v --map a=x", "--map goes with --capture"),
        ("--dut a.v --baud 9600", "--baud goes with --serial"),
        ("--dut a.v --junit nowhere/a.xml", "nowhere/a.xml"),
        ("--dut a.v --junit -", "--junit needs a file"),
        ("--command 'false | cat'", "runs without a shell"),
        ("--command 'X=1 cat'", "runs without a shell"),
        ("--command cat --top a", "go with --dut"),
        ("--command cat --vectors a.v", "no case was checked in a.v"),
        ("--capture a.v --count 5", "--capture brings its own cases"),
    ],
)
def test_bad_usage_is_named(refused, line, cause, tmp_path):
    (tmp_path / "a.v").touch()
    (tmp_path / "a.vhd").touch()
    assert cause in refused("check", "cdna3.f16", *shlex.split(line), cwd=tmp_path)


def test_missing_verilator_is_named_with_its_package(refused, tmp_path):
    message = refused("check", "cdna3.f16", "--dut", __file__, env={"PATH": str(tmp_path)})
    assert "install the package verilator" in message


def test_any_nan_will_do_unless_its_bits_are_asked_for(mfmasim):
    line = "check", "cdna3.f16", "--command", "sed s/?/ffc00123/", "--vectors", "-"
    row = "7e00 | 3c00 | 00000000 | ?\n"
    assert mfmasim(*line, stdin=row).stdout == "1 passed, 0 failed\n"
    assert mfmasim(*line, "--exact-nan", stdin=row).returncode == 1
    assert mfmasim(*line, stdin=ONE).returncode == 1


def test_wrong_result_is_shrunk_and_decoded(mfmasim):
    row = "3c00 4500 c700 | 3e00 3555 0123 | 40490fdb | ?\n"
    line = "check", "cdna3.f16", "--command", "sed s/?/00000000/", "--vectors", "-"
    (failure,) = mfmasim.json(*line, stdin=row, status=1)["failures"]
    assert "shrunk to 1 term and 2 set bits" in failure["message"]
    assert failure["original"]["vector"].startswith(row[:-2])
    (product,) = failure["products"]
    assert float(product["a_value"]) * float(product["b_value"]) == float(failure["expected_value"])
    assert (failure["got"], failure["got_value"]) == ("00000000", "0")


@pytest.mark.parametrize("result, failures", [("3f800000", 0), ("3f800001", 1)])
def test_junit_keeps_a_files_name_as_text(mfmasim, result, failures, tmp_path):
    name = '<a>&"\x01.vec'
    (tmp_path / name).write_text(ONE)
    options = "--command", f"sed s/?/{result}/", "--vectors", name, "--junit", "report.xml"
    assert mfmasim("check", "cdna3.f16", *options, cwd=tmp_path).returncode == failures
    suite = ElementTree.parse(tmp_path / "report.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("1", str(failures))
    named = ['<a>&"?.vec:1' in failure.text for failure in suite.iter("failure")]
    assert named == [True] * failures


def test_junit_reaches_the_reader_of_a_named_pipe(mfmasim, tmp_path):
    pipe = tmp_path / "report.xml"
    os.mkfifo(pipe)
    options = "--command", "sed s/?/3f800000/", "--vectors", "-", "--junit", pipe
    with subprocess.Popen(["timeout", "30", "cat", pipe], stdout=subprocess.PIPE) as reader:
        assert mfmasim("check", "cdna3.f16", *options, stdin=ONE, timeout=30).returncode == 0
        assert ElementTree.parse(reader.stdout).find("testsuite").get("failures") == "0"


def test_sections_in_other_formats_are_passed_over(mfmasim, refused):
    line = "check", "cdna3.f16", "--command", "sed s/?/3f800000/", "--vectors", "-"
    wide = "unit: cdna3.xf32\n3f800000 | 3f800000 | 00000000 | ?\n"
    assert mfmasim(*line, stdin=f"{wide}unit: hopper.f16\n{ONE}").stdout == "1 passed, 0 failed\n"
    assert "no case in the formats of cdna3.f16" in refused(*line, stdin=wide)


@pytest.mark.parametrize("mistake", ["--command false", "--command cat --no-such-option"])
def test_passing_junit_does_not_survive_an_error(mfmasim, refused, tmp_path, mistake):
    path = tmp_path / "report.xml"
    good = "--command", "sed s/?/3f800000/", "--vectors", "-"
    assert mfmasim("check", "cdna3.f16", *good, "--junit", path, stdin=ONE).returncode == 0
    refused("check", "cdna3.f16", *mistake.split(), "--junit", path)
    suite = ElementTree.parse(path).find("testsuite")
    assert suite.get("errors") == "1" and suite.find("testcase/error").text


def test_junit_never_replaces_the_rows(refused, tmp_path):
    (tmp_path / "rows.vec").write_text(ONE)
    options = "--command", "sed s/?/3f800000/", "--vectors", "rows.vec", "--junit", "rows.vec"
    assert "would be overwritten" in refused("check", "cdna3.f16", *options, cwd=tmp_path)
    assert (tmp_path / "rows.vec").read_text() == ONE


def as_unit(mfmasim, unit):
    return "--command", f"{mfmasim.path} gen {unit} --fill -"


def test_shrinking_keeps_the_commonest_kind(mfmasim):
    """Two rows meet the rounding fault and one the flush, which would shrink much further."""
    rows = "3fae | 4057 | 4123 | ?\n3faf | 4057 | 4123 | ?\n0001 | 4000 | 0000 | ?\n"
    unit = "cdna1.bf16,block=1,out=bf16"
    subject = as_unit(mfmasim, unit + ",flush=1,round=ru")
    report = mfmasim.json("check", unit, *subject, "--vectors", "-", stdin=rows, status=1)
    assert [kind["count"] for kind in report["kinds"]] == [2, 1]
    assert report["kinds"][0]["kind"] == "off by one in the last place, with normal numbers"
    (failure,) = report["failures"]
    assert int(failure["got"], 16) - int(failure["expected"], 16) == 1
    assert failure["original"]["vector"].startswith("3fa")


@pytest.mark.parametrize(
    "change, values, words",
    [("flush=1", "normal", "subnormal or special"), ("saturate=1", "finite", "special")],
)
def test_design_that_claims_fewer_values(mfmasim, change, values, words):
    line = "check", "cdna1.f16", *as_unit(mfmasim, "cdna1.f16," + change), "--count", 5000
    result = mfmasim(*line)
    assert result.returncode == 1 and f"fails only on {words} values" in result.stdout
    assert f"add --values {values}\n" in result.stdout
    assert mfmasim.json(*line, "--values", values)["passed"] > 3000


def test_fewer_values_still_find_a_rounding_fault(mfmasim):
    line = "check", "cdna1.f16", *as_unit(mfmasim, "cdna1.f16,flush=1,round=rna"), "--count", 5000
    report = mfmasim.json(*line, "--values", "normal", status=1)
    assert report["behaves_as"] == "cdna1.f16,round=rna" and not report["passes_with_values"]
