"""What `mfmasim synth` refuses before any synthesis."""

import gzip

import pytest

pytestmark = pytest.mark.sanitize

BUFFER = 'cell ("buf") { area : 1; pin (A) {} pin (Y) { function : "(A)"; } }'
FLIP_FLOP = "cell (dff) { ff (IQ, IQN) {} }"


def library(*cells):
    return f"/* a comment {{ */ library (x) {{ {' '.join(cells)} }}"


def refusal(mfmasim, *arguments, **options):
    result = mfmasim("synth", "cdna1.i8", *arguments, **options)
    assert (result.returncode, result.stdout) == (2, "")
    return result.stderr


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "not a liberty file"),
        ("module cells; endmodule", "not a liberty file"),
        ('library (x) { cell ("', "cut short"),
        ("library (x) { cell (y) { function /*", "cut short"),
        (library(), "no cells"),
        (library(BUFFER), "no flip-flop"),
        (library(BUFFER.replace('(A)"', '!A"'), FLIP_FLOP), "no buffer"),
        (library(BUFFER.replace("area : 1", "dont_use : true"), FLIP_FLOP), "no buffer"),
        (library(BUFFER.replace("buf", "buf; quit"), FLIP_FLOP), "no buffer"),
    ],
)
def test_unusable_liberty_is_named_with_the_cause(mfmasim, tmp_path, text, cause):
    path = tmp_path / "cells.lib"
    path.write_text(text)
    message = refusal(mfmasim, "--liberty", path)
    assert str(path) in message and cause in message


def test_missing_tool_names_its_package(mfmasim, tmp_path):
    path = tmp_path / "cells.lib"
    path.write_text(library(BUFFER, FLIP_FLOP))
    assert "the package yosys" in refusal(mfmasim, "--liberty", path, env={"PATH": str(tmp_path)})


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["--target", "ice41"], "ice40"),
        (["--target", "ecp5", "--liberty", "cells.lib"], "is for the target asic"),
        (["--liberty", "absent.lib"], "absent.lib"),
        (["--netlist", "-"], "needs a file"),
    ],
)
def test_bad_option(mfmasim, arguments, cause):
    assert cause in refusal(mfmasim, *arguments)


def test_file_name_cannot_become_a_yosys_command(mfmasim, tmp_path):
    (tmp_path / "files.f").write_text("a.sv; log hello\n")
    (tmp_path / "a.sv; log hello").write_text("")
    assert "rename the file" in refusal(mfmasim, "--target", "ecp5", "--rtl", tmp_path)


def test_a_compressed_liberty_is_named_as_such(mfmasim, tmp_path):
    path = tmp_path / "cells.lib.gz"
    path.write_bytes(gzip.compress(library(BUFFER, FLIP_FLOP).encode(), mtime=0))
    assert "compressed with gzip" in refusal(mfmasim, "--liberty", path)
