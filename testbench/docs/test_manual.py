"""The manual stays short, and its commands print what it shows.

A `console` block is run, in one shell for the whole page. In its output, … stands for any text. A
command must succeed, unless it ends in the comment `# ends with status N`. An `sh` block is left to
the reader, and its first line says what it needs. The lessons have a stricter test of their own.
"""

import re

import pytest
from checkout import ROOT, TESTBENCH
from shell_session import COMMAND, FENCE, blocks, run_session

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
GUIDES = [DOCS / f"{name}.md" for name in ("explore", "validate", "teach", "compare", "kernels")]
MEASURED = [DOCS / "testing.md", DOCS / "tradeoffs.md"]  # their commands are soak's long runs


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.stem)


def words(page):
    """As `wc -w` counts them, without what a program writes."""
    text = page.read_text().split("<!-- From here to the end is the output of")[0]
    if page.name == "instructions.md":
        text = re.sub(r"^\|.*", "", text, flags=re.M)
    return len(text.split())


def test_the_manual_has_at_most_22_pages_besides_the_lessons():
    assert len([page for page in DOCS.rglob("*.md") if "lessons" not in page.parts]) <= 22


def test_the_manual_has_at_most_42000_words_with_the_lessons():
    assert sum(map(words, DOCS.rglob("*.md"))) <= 42_000


def fits(shown, printed):
    """A line that is only … may also stand for no line at all."""
    return re.fullmatch(
        ".*".join(map(re.escape, re.split("^…\n|…", shown, flags=re.M))), printed, re.S
    )


def untrue_commands(text, mfmasim, folder):
    (folder / "testbench").symlink_to(TESTBENCH)
    (folder / "build").symlink_to(mfmasim.path.resolve().parent)
    parts = [part for body in blocks(text, "console") for part in COMMAND.split(body)[1:]]
    commands, outputs = parts[::2], parts[1::2]
    results = run_session(commands, mfmasim.path, folder)
    for command, shown, (printed, status) in zip(commands, outputs, results, strict=True):
        stated = re.search(r"# ends with status (\d+)$", command)
        if status != (int(stated[1]) if stated else 0) or not fits(shown, printed):
            yield f"$ {command}\n{printed}status {status}"


def unrun_commands(text):
    """Those outside a console block, unless their block says what it needs."""

    def unless_accounted_for(fence):
        marked = fence[1] == "sh" and fence[2].startswith("# Needs ")
        return "" if marked or fence[1] == "console" else fence[0]

    prose = FENCE.sub(unless_accounted_for, text)
    return re.findall(r"^(?:```sh|\s*\$ |    mfmasim |mfmasim \w+ .*--).*", prose, re.M)


@each([page for page in PAGES if blocks(page.read_text(), "console")])
def test_commands_print_what_is_shown(mfmasim, page, tmp_path):
    untrue = list(untrue_commands(page.read_text(), mfmasim, tmp_path))
    assert not untrue, "\n\n".join(untrue)


@each([page for page in PAGES if page not in MEASURED])
def test_every_command_is_run_or_says_what_it_needs(page):
    assert unrun_commands(page.read_text()) == []


@each(GUIDES)
def test_a_guide_starts_with_an_example_that_is_run(page):
    first_section = page.read_text().split("\n## ")[1]
    assert first_section.startswith("Example") and blocks(first_section, "console")


@pytest.mark.parametrize(
    "session, true",
    [
        ("$ seq 3\n1\n…\n", True),
        ("$ seq 3\n…\n4\n", False),
        ("$ seq 3\n1\n2\n", False),
        ("$ false\n", False),
        ("$ false    # ends with status 1\n", True),
        ("$ true    # ends with status 1\n", False),
    ],
)
def test_wrong_output_and_wrong_status_are_noticed(mfmasim, session, true, tmp_path):
    untrue = list(untrue_commands(f"```console\n{session}```", mfmasim, tmp_path))
    assert (untrue == []) == true


def test_a_command_that_escapes_is_noticed():
    assert unrun_commands("```sh\nls\n```") and unrun_commands("    mfmasim units")
    assert not unrun_commands("```sh\n# Needs a board.\nmfmasim check --serial x\n```")
