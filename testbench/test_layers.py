"""Every include follows the order of docs/architecture.md, and no files call each other."""

import graphlib
import re

import pytest
from checkout import ROOT

# A folder may include itself and those of earlier rows, but not the others of its own row.
ORDER = [
    ["tables"],
    ["arith"],
    ["gemm"],
    ["isa"],
    ["timing"],
    ["api", "waves", "base"],
    ["files"],
    ["engines"],
    ["cosim"],
    ["explore", "validate", "teach", "programs", "bindings"],
    ["cli"],
]
RANK = {folder: rank for rank, row in enumerate(ORDER) for folder in row}


def read_sources():
    """Each file's text, by the name that includes use."""
    return {
        path.relative_to(ROOT / top if top != "waves" else ROOT).as_posix(): path.read_text()
        for top in ("cmodel", "sim", "waves")
        for path in (ROOT / top).rglob("*")
        if path.suffix in (".c", ".h", ".cpp") and path.parent.name != "include"
    }


def folder(name):
    return name.split("/")[0]


def against_the_order(sources):
    return [
        f"{name} includes {other}"
        for name, text in sources.items()
        for other in re.findall(r'#include "(.+/.+)"', text)
        if folder(other) != folder(name) and RANK[folder(other)] >= RANK[folder(name)]
    ]


def circle(sources):
    """Files of C that call each other's functions."""
    code = {name: text for name, text in sources.items() if name.endswith(".c")}
    definition = r"^(?!static)\w[^;{(\n]*\b(\w+)\([^;{]*\)\n{"
    home = {f: name for name, text in code.items() for f in re.findall(definition, text, re.M)}
    calls = {}
    for name, text in code.items():
        own = set(re.findall(r"^\w[^;{(\n]*\b(\w+)\(", text, re.M))
        words = set(re.findall(r"\w+", re.sub(r'/\*.*?\*/|"(\\.|[^"\n])*"', "", text, flags=re.S)))
        calls[name] = {home[word] for word in words - own if word in home}
    try:
        graphlib.TopologicalSorter(calls).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


def test_includes_follow_the_order():
    sources = read_sources()
    assert {folder(name) for name in sources} == set(RANK)
    assert against_the_order(sources) == []


@pytest.mark.parametrize("name, other", [("base/x.c", "cosim/y.h"), ("teach/x.c", "explore/y.h")])
def test_an_include_against_the_order_is_found(name, other):
    assert against_the_order({name: f'#include "{other}"'}) == [f"{name} includes {other}"]


def test_no_files_call_each_other():
    assert circle(read_sources()) == []


def test_a_circle_is_found():
    sources = {"x.c": "void f(void)\n{\n    g();\n}", "y.c": "void g(void)\n{\n    f();\n}"}
    assert set(circle(sources)) == set(sources)


def test_the_manual_names_the_folders_in_this_order():
    page = (ROOT / "docs" / "architecture.md").read_text()
    shown = re.findall(r"^ {4,6}(\w+)/ ", page, re.MULTILINE)
    assert sorted(RANK, key=RANK.get) == [name for name in shown if name in RANK]


def test_no_two_test_files_have_one_name():
    """The soak collects them all in one run, where pytest knows a file by its name alone."""
    names = [path.name for path in (ROOT / "testbench").rglob("test_*.py")]
    assert {name for name in names if names.count(name) > 1} == set()
