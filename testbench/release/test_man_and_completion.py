"""The man page and the bash completion, against what --help says."""

import re

import pytest
from install_steps import run

# Calls the completion as bash does, for the words given and with the cursor after the last.
COMPLETE = """source "$0"; COMP_WORDS=(mfmasim "$@"); COMP_CWORD=$#
_mfmasim mfmasim "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}"
"""


@pytest.fixture(scope="module")
def generated(mfmasim):
    return mfmasim.path.parent / "sim" / "cli" / "manual"


@pytest.fixture(scope="module")
def options(mfmasim):
    """The long options of each command."""
    commands = re.findall(r"^  (\w+)  ", mfmasim("--help").stdout, re.MULTILINE)
    assert "replay" in commands
    row = re.compile(r"^  (?:-\w,|   ) (--[\w-]+)", re.MULTILINE)
    return {name: set(row.findall(mfmasim(name, "--help").stdout)) for name in commands}


def complete(generated, line):
    return set(
        run("bash", "-uc", COMPLETE, generated / "completion.bash", *line.split(" ")).split()
    )


def test_man_page_has_each_option_under_its_command(generated, options):
    page = (generated / "mfmasim.1").read_text().replace("\\-", "-")
    found = {
        section.split()[0]: {"--help", *re.findall(r"\\fB(--[\w-]+)", section)}
        for section in page.split("\n.SS ")[1:]
    }
    assert found == options


def test_completion_has_each_option_of_each_command(generated, options):
    assert {name: complete(generated, f"{name} --") for name in options} == options


@pytest.mark.parametrize(
    "line, offered",
    [
        ("re", "replay"),
        ("help sw", "sweep"),
        ("dot cdna1.f", "cdna1.f16 cdna1.f32"),
        ("cosim --bins cdna3.f16 cdna3.x", "cdna3.xf32"),
        ("explain --vs cdna3.x", "cdna3.xf32"),
        ("explain --vs = cdna3.x", "cdna3.xf32"),
        ("diff cdna3.f16 cdna3.x", "cdna3.xf32"),
        ("study ", "accumulators multiword"),
        ("study multiword cdna3.x", "cdna3.xf32"),
        ("gemm cdna3.f16 ", ""),  # bash then offers files
        ("cosim --wave ", ""),
        ("nonsense -", ""),
    ],
)
def test_completion_offers_what_fits(generated, line, offered):
    assert complete(generated, line) == set(offered.split())


def test_completion_passes_shellcheck(generated):
    assert run("shellcheck", generated / "completion.bash") == ""
