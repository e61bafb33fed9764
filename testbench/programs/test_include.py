"""`.include` in the programs of `run`, with and without --waves."""

import pytest

pytestmark = pytest.mark.sanitize

MFMA = "v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3], 0"  # 7 wait states
both_ways = pytest.mark.parametrize("way", [("--engine", "c"), ("--waves", 1)])


@pytest.fixture
def run(mfmasim, tmp_path):
    """Writes the files, and runs k/p.s from the folder above it."""

    def run_files(files, *options):
        for name, lines in files.items():
            path = tmp_path / "k" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(lines))
        return mfmasim("run", "k/p.s", "--arch", "cdna3", *options, cwd=tmp_path)

    return run_files


@both_ways
def test_a_name_starts_from_the_folder_of_the_including_file(run, way):
    whole = run({"p.s": [f"v_mov_b32 v{n}, {n}" for n in (1, 2, 3, 3)]}, *way, "--dump", "-")
    files = {
        "p.s": ['top: .INCLUDE "parts/x y.s" /* one', "*/", '.include"parts/z.s" ; again'],
        "parts/x y.s": ["v_mov_b32 v1, 1", "v_mov_b32 v2, 2\r", '\t.include "z.s"'],
        "parts/z.s": ["v_mov_b32 v3, 3"],
    }
    parts = run(files, *way, "--dump", "-")
    assert (parts.returncode, parts.stderr, parts.stdout) == (0, "", whole.stdout)
    assert "v3: 00000003" in parts.stdout


@both_ways
def test_a_hazard_names_both_files_and_json_gives_the_line_of_the_include(run, way):
    files = {"p.s": ["", MFMA, "", '.include "x.s"'], "x.s": ["v_accvgpr_read_b32 v5, a0"]}
    done = run(files, *way, "--json")
    assert "k/x.s:1: warning: reads a0 too soon after line 2 of k/p.s writes it" in done.stderr
    assert '"line": 4,\n      "producer_line": 2,' in done.stdout


@both_ways
@pytest.mark.parametrize(
    "lines, message",
    [
        (["", "", "s_npo 1"], "k/x.s:3: "),
        (['.include "y.s"'], "k/x.s:1: cannot read k/y.s"),
        ([".include y.s"], 'k/x.s:1: expected .include "FILE"'),
        (['.include "y.s" 1'], 'k/x.s:1: expected .include "FILE"'),
        (['.include "x.s"'], "k/x.s:1: includes go more than 16 deep"),
        (['.include "empty.s"'] * 5000, "k/x.s:4096: more than the limit of 4096 includes"),
        (["/* never closed"], "k/x.s ends inside a /* comment"),
    ],
)
def test_a_fault_is_blamed_on_the_included_file(run, way, lines, message):
    done = run({"p.s": ["s_nop 0", '.include "x.s"', "s_nop 0"], "x.s": lines, "empty.s": []}, *way)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"mfmasim: {message}")


@pytest.mark.parametrize(
    "line, message",
    [
        ("v_mov_b32 v3, v2", "covers its load on line 2 of k/x.s; add"),
        ("there:", "the label 'there' is also on line "),
    ],
)
def test_waves_name_the_other_file(run, line, message):
    files = {"p.s": ['.include "x.s"', line], "x.s": ["there:", "ds_read_b32 v2, v1"]}
    done = run(files, "--waves", 1)
    assert done.returncode == 2 and message in done.stderr
    assert "k/p.s" in done.stderr and "k/x.s" in done.stderr


def test_each_included_instruction_is_listed_with_its_own_stall(run):
    files = {"p.s": ["", '.include "x.s"'], "x.s": ["ds_read_b32 v2, v1", "s_waitcnt 0", "s_nop 0"]}
    whole = run({"p.s": files["x.s"]}, "--waves", 1, "--list").stdout.splitlines()[1:4]
    parts = run(files, "--waves", 1, "--list").stdout.splitlines()[1:4]
    assert parts == [f"     2{row[6:]}" for row in whole]
    assert [bool(row[6:15].strip()) for row in parts] == [False, True, False]
