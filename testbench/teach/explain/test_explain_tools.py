"""What needs a compiler: a family without steps of its own, and the waveform."""

import re
import subprocess

from checkout import ROOT

CASE = "--a 2048,2048 --b 2048,-2048 --c -0x1p-10".split()
MAIN = """
/* Explains 2048 * 2048 - 2048 * 2048 - 2^-10 on the unit named, with the text alone linked in. */
#include "teach/explain/explain.h"

int main(int argc, char **argv)
{
    const uint64_t a[] = {0x6800, 0x6800}, b[] = {0x6800, 0xe800};
    struct mfmasim_unit unit;
    struct message error;

    return !(argc == 2 && unit_parse(argv[1], &unit, &error) &&
             explain_write(stdout, &unit, &(struct dot){a, b, 2, 0xba800000}, &error));
}
"""


def test_a_family_without_steps_is_explained_from_its_checkpoints(tmp_path):
    table = ROOT / "sim/teach/explain/families.c"
    text, removed = re.subn(r" +\[FAMILY_LATE\] = .*\n", "", table.read_text())
    assert removed == 1
    (tmp_path / table.name).write_text(text)
    (tmp_path / "main.c").write_text(MAIN)
    sources = [
        path
        for folder in ("sim/teach/explain", "cmodel/arith", "cmodel/tables")
        for path in (ROOT / folder).glob("*.c")
        if path != table
    ]
    sources += [tmp_path / table.name, tmp_path / "main.c"]
    includes = [f"-I{ROOT / folder}" for folder in ("sim", "cmodel", "cmodel/include")]
    program = tmp_path / "explain"
    subprocess.run(["cc", "-std=c11", *includes, *sources, "-lm", "-o", program], check=True)

    text = subprocess.check_output([program, "cdna3.f16"], text=True)
    assert re.search(r"align: This stage's registers hold:\n.*\n +term0 +\+ 1.* 4194304\n", text)
    assert re.search(r"join: This stage's registers hold:\n.*\n +total +- 0\.01 +-0\.25\n", text)
    assert "result  -0.25 (0xbe800000)\nexact   -0.0009765625\n" in text
    assert "stages before it from -0.0009765625 to -0.25." in " ".join(text.split())


def valid_stages(dump, time):
    """The stages of the view that hold a block at that time."""
    head, changes = dump.split("$enddefinitions")
    codes = re.findall(r"module stage\[(\d+)\] \$end[^\[]*? (\S+) valid ", head)
    level = {}
    for word in changes.splitlines():
        if word.startswith("#") and int(word[1:]) > time:
            break
        level[word[1:]] = word[:1]
    return [int(stage) for stage, code in codes if level[code] == "1"]


def test_each_marker_stands_where_its_stage_holds_the_block(mfmasim, tmp_path):
    unit = "cdna3.f16,block=1"
    result = mfmasim("explain", unit, *CASE, "--wave", tmp_path / "case.vcd")
    assert result.returncode == 0, result.stderr
    assert result.stdout == mfmasim("explain", unit, *CASE).stdout

    stages = mfmasim.json("units", unit)["stages"]
    view, dump = (tmp_path / "case.gtkw").read_text(), (tmp_path / "case.vcd").read_text()
    assert re.findall(r"\[markername\] .(\w+)", view) == 2 * stages
    times = re.search(r"^\*\S+ \d+ (.*)", view, re.M)[1].split()
    assert [valid_stages(dump, int(time)) for time in times] == 2 * [
        [i] for i in range(len(stages))
    ]
