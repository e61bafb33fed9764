"""The pages of docs/lessons: every command prints what is shown, and every quote is in the RTL.

With MFMASIM_REWRITE=1, the pages are given the output that their commands print now.
"""

import os
import re
import shutil

import pytest
from checkout import ROOT
from shell_session import COMMAND, FENCE, blocks, run_session

LESSONS = ROOT / "docs" / "lessons"
PAGES = sorted(LESSONS.glob("*.md"))
NUMBERED = sorted(LESSONS.glob("[1-7]-*.md"))


def grades_a_starting_file(command):
    """Such a command has to fail, with status 1. Every other has to succeed."""
    return "mfmasim check" in command and "solutions/" not in command


def run_in_one_shell(commands, mfmasim, folder):
    """What each command prints, in a copy of the lessons' folder."""
    shutil.copytree(LESSONS, folder)
    results = run_session(commands, mfmasim.path, folder)
    for command, (output, status) in zip(commands, results, strict=True):
        assert status == int(grades_a_starting_file(command)), f"{command}\n{output}"
    return [output for output, _ in results]


def with_true_output(text, mfmasim, folder):
    commands = [command for body in blocks(text, "console") for command in COMMAND.findall(body)]
    assert commands
    outputs = iter(run_in_one_shell(commands, mfmasim, folder))

    def refresh(fence):
        if fence[1] != "console":
            return fence[0]
        session = "".join(f"$ {command}\n{next(outputs)}" for command in COMMAND.findall(fence[2]))
        return f"```console\n{session}```"

    return FENCE.sub(refresh, text)


def misquoted(text):
    """The lines of each Verilog block that are not in the file that its first line names."""
    missing = []
    for body in blocks(text, "systemverilog"):
        heading, *lines = body.splitlines()
        source = (ROOT / heading.removeprefix("// ")).read_text()
        known = [line.split() for line in source.splitlines()]
        missing += [line for line in lines if line.split() not in known]
    return missing


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_commands_print_what_is_shown(mfmasim, page, tmp_path):
    true = with_true_output(page.read_text(), mfmasim, tmp_path / "lessons")
    if os.environ.get("MFMASIM_REWRITE"):
        page.write_text(true)
    assert page.read_text() == true, "if this is intended, run again with MFMASIM_REWRITE=1"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_quotes_and_links_lead_somewhere(page):
    text = page.read_text()
    assert misquoted(text) == []
    for target in re.findall(r"\]\(([^)#]+)", FENCE.sub("", text)):
        assert (LESSONS / target).exists(), target


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_no_command_escapes_the_comparison(page):
    text = page.read_text()
    assert {name for name, _ in FENCE.findall(text)} <= {"console", "systemverilog", "text"}
    prose = FENCE.sub(lambda fence: "" if fence[1] == "console" else fence[2], text)
    assert not re.search(r"^\s*(\$ |```|mfmasim \w+ .*--)", prose, re.M)


def test_each_lesson_has_a_picture_rtl_and_answers_that_are_run():
    assert len(NUMBERED) == 7
    for page in NUMBERED:
        text = page.read_text()
        answers = re.findall(r"<details>(.*?)</details>", text, re.S)
        assert ".svg)" in text and blocks(text, "systemverilog"), page
        assert len(answers) >= 2 and all(blocks(answer, "console") for answer in answers), page


def test_each_lab_grades_its_starting_file_and_its_solution():
    _, *labs = (LESSONS / "labs.md").read_text().split("\n## Lab ")
    assert len(labs) == 2
    for lab in labs:
        graded = [command for command in COMMAND.findall(lab) if "mfmasim check" in command]
        assert [grades_a_starting_file(command) for command in graded] == [True, False]


@pytest.mark.soak
@pytest.mark.parametrize(
    "slip",
    "family=exact family=pairwise block=4 block=16 round=rz round=rne flush=0"
    " align_bits=4 align_bits=6 c_bits=5 c_bits=7".split(),
)
def test_graded_cases_expose_one_wrong_key(mfmasim, slip, tmp_path):
    answer = (LESSONS / "labs" / "solutions" / "answer.txt").read_text().strip()
    if slip.startswith("family"):
        answer = re.sub(r",(align|c)_bits=\d+", "", answer)
    answered = f"mfmasim gen {answer},{slip} --count 2000 | grep '|' | labs/mystery.py 7 > rows.vec"
    compared = f"mfmasim replay rows.vec --engine c --unit {answer},{slip} > report; echo $?"
    assert run_in_one_shell([answered, compared], mfmasim, tmp_path / "lessons") == ["", "1\n"]


def test_wrong_output_and_wrong_quote_are_noticed(mfmasim, tmp_path):
    page = "```console\n$ mfmasim dot cdna1.f16 --a 2 --b 3\n40c00000 {}\n```"
    assert with_true_output(page.format(7), mfmasim, tmp_path / "lessons") == page.format(6)
    quote = "```systemverilog\n// rtl/arith/mfma_unpack.sv\nendmodule\nassign normal = 1;\n```"
    assert misquoted(quote) == ["assign normal = 1;"]
