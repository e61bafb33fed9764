"""Vector files as users save them, and as they break."""

import re

import pytest

pytestmark = pytest.mark.sanitize

HEADER = "format: mfmasim-vectors 1\nunit: cdna3.f16\nevidence: spec\nsource: by hand: 1 | 2\n"
FLOOR = "6800 6800 | e800 6800 | ba800000 | be800000"  # -2^-10 floors to -1/4
TINY = "0001 0000 | 3c00 3c00 | 00000000 | 33800000"  # 2^-24 * 1
SAMPLE = f"{HEADER}{FLOOR}\n{TINY}\n"
LONGEST_ROW = 2**20

SPELLINGS = {
    "plain": SAMPLE,
    "crlf": SAMPLE.replace("\n", "\r\n"),
    "byte-order mark": "\ufeff" + SAMPLE,
    "upper case": SAMPLE.upper(),
    "0x": re.sub(r"\b([0-9a-f]{4,8})\b", r"0x\1", SAMPLE),
    "no leading zeros": re.sub(r"\b0+(?=\w)", "", SAMPLE),
    "tabs": SAMPLE.replace(" ", "\t"),
    "commas": re.sub(r"(?<=[0-9]) (?=[0-9][0-9a-f]{3})", ", ", SAMPLE),
    "tight bars": SAMPLE.replace(" | ", "|"),
    "blank lines": SAMPLE.replace("\n", "\n \t\n\n"),
    "comments": "# unit: none\n" + SAMPLE.replace("\n", "  # note: a | b\n"),
    "no final newline": SAMPLE.rstrip(),
    "unit header only": f"unit: MI300X.f16\n{FLOOR}\n{TINY}\n",
}


@pytest.fixture
def save(tmp_path):
    def write(text, name="sample.vec"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.fixture
def replay(mfmasim):
    return lambda *words, **options: mfmasim.json("replay", "--engine", "c", *words, **options)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spellings_read_the_same(replay, save, spelling):
    path = save(SPELLINGS[spelling])
    assert replay(path)["passed"] == 2

    # CDNA2 gets both rows wrong, and so shows what was read.
    failures = replay(path, "--unit", "cdna2.f16", status=1)["failures"]
    assert [failure["vector"] for failure in failures] == [FLOOR, TINY]


def test_nan_and_zero_match_their_class_and_unknown_is_counted_apart(replay):
    rows = ["7e00 | 3c00 | 0 | NaN", "0 | 0 | 0 | zero", "1 | 1 | 0 | ?"]
    rows += ["7c00 | 3c00 | 0 | nan", "1 | 1 | 0 | zero"]
    report = replay("-", stdin=HEADER + "\n".join(rows), status=1)
    assert (report["passed"], report["failed"], report["unknown"]) == (2, 2, 1)
    assert [failure["place"][-2:] for failure in report["failures"]] == [":8", ":9"]


def test_wrong_result_is_shown_with_its_place_label_and_values(mfmasim, save):
    path = save(f"{HEADER}{TINY}\n4000 | 4200 | 0 | 40e00000  # two threes\n")
    result = mfmasim("replay", "--engine", "c", path)
    assert result.returncode == 1
    assert result.stdout.startswith(
        f"{path}:6: cdna3.f16: wrong result\n"
        "  label     two threes\n"
        "  expected  40e00000 = 7\n"
        "  got       40c00000 = 6\n"
    )
    assert result.stdout.endswith("\n1 passed, 1 failed\n")


def test_rows_are_summed_by_unit_and_evidence(replay):
    text = f"{SAMPLE}unit: mi100.f16\nevidence: published\n{TINY}\nunit: cdna3.f16\n{TINY}\n"
    assert {
        (unit["unit"], evidence): counts["passed"]
        for unit in replay("-", stdin=text)["units"]
        for evidence, counts in unit["evidence"].items()
    } == {("cdna3.f16", "spec"): 2, ("cdna1.f16", "published"): 1, ("cdna3.f16", "unstated"): 1}


@pytest.mark.parametrize("pattern", ["cdna3.f16", "CDNA3*", "MI300X.f16", "gfx942.*"])
def test_only_takes_patterns_and_device_names(replay, pattern):
    text = f"{SAMPLE}unit: cdna1.f16\n{TINY}\n"
    assert replay("-", "--only", pattern, stdin=text)["passed"] == 2


def test_folder_is_searched_recursively_for_vec_files(replay, save, tmp_path):
    save(SAMPLE, "a.vec")
    save(SAMPLE, "deep/er/B.VEC")
    save("not vectors", "notes.txt")
    save(b"\0\5\26\7", "._a.vec")
    assert replay(tmp_path)["passed"] == 4


def test_longest_row_is_read_and_one_more_value_is_refused(replay, refused, save):
    def row(count):
        return save(f"unit: cdna3.i8\n{'1 ' * count}| {'2 ' * count}| 0 | {2 * count:x}\n")

    assert replay(row(LONGEST_ROW))["passed"] == 1
    message = refused("replay", "--engine", "c", row(LONGEST_ROW + 1))
    assert f"sample.vec:2: a: more than the limit of {LONGEST_ROW} values" in message


def test_endless_line_is_refused(refused, save):
    message = refused("replay", "--engine", "c", save(HEADER + "0" * (50 << 20)))
    assert "sample.vec:5: the line is longer than" in message


def test_file_cut_anywhere_in_a_row_is_an_error_not_a_mismatch(refused, save):
    for length in range(1, len(FLOOR)):
        message = refused("replay", "--engine", "c", save(SAMPLE + FLOOR[:length]))
        assert "sample.vec:7: " in message and "cut short" in message


@pytest.mark.parametrize(
    "text, line, cause",
    [
        ("unti: cdna3.f16", 1, "unknown header 'unti'; did you mean 'unit'"),
        ("unit: cdan3.f16", 1, "did you mean 'cdna3.f16'"),
        ("unit: cdna3.f16,groups=3", 1, "illegal variation"),
        ("evidence: silcon", 1, "did you mean 'silicon'"),
        ("format: mfmasim-vectors 2", 1, "format 2 is newer"),
        ("format: csv", 1, "expected 'format: mfmasim-vectors 1'"),
        (FLOOR, 1, "the row has no unit"),
        (HEADER + "3c0O | 1 | 0 | 0", 5, "a: '3c0O' is not a hex bit pattern"),
        (HEADER + "1 | 1.5 | 0 | 0", 5, "b: '1.5' is not a hex bit pattern"),
        (HEADER + "1 | 10000 | 0 | 0", 5, "too wide for the 16 bits of f16"),
        (HEADER + "1 | 1 | 10000000000000000 | 0", 5, "too wide for the 32 bits of f32"),
        (HEADER + "1 1 | 1 | 0 | 0", 5, "a has 2 values and b has 1"),
        (HEADER + "| | 0 | 0", 5, "a: no value"),
        (HEADER + "1 | 1 | 0 | 0 0", 5, "d: more than one value"),
        (HEADER + "1 | 1 | 0 | 0 | 0", 5, "four fields"),
        (SAMPLE.encode("utf-16"), 1, "UTF-16"),
        (SAMPLE.replace("\n", "\r"), 1, "carriage return"),
    ],
    ids=lambda value: value[-24:] if isinstance(value, str) else "",
)
def test_error_names_the_file_line_and_cause(refused, save, text, line, cause):
    path = save(text)
    message = refused("replay", "--engine", "c", path)
    assert f"{path}:{line}: " in message and cause in message


@pytest.mark.parametrize("text", ["", HEADER, HEADER + "1 | 1 | 0 | ?\n"], ids=len)
def test_file_with_nothing_to_check_is_an_error(refused, save, text):
    assert "no case was checked" in refused("replay", "--engine", "c", save(text))


def test_missing_file_and_empty_folder_are_named(refused, tmp_path):
    assert "x.vec: No such file" in refused("replay", "--engine", "c", tmp_path / "x.vec")
    assert f"{tmp_path} holds no *.vec" in refused("replay", "--engine", "c", tmp_path)


def test_short_wrong_result_at_the_end_of_a_terse_file_is_a_mismatch(mfmasim):
    result = mfmasim("replay", "--engine", "c", "-", stdin="unit: cdna3.i8\n5|1|0|0")
    assert (result.returncode, result.stdout.splitlines()[-1]) == (1, "0 passed, 1 failed")


def test_empty_file_is_not_hidden_by_a_good_one(refused, save):
    assert "empty.vec, which holds no row" in refused(
        "replay", "--engine", "c", save(SAMPLE), save("", "empty.vec")
    )


def test_only_picks_sections_before_unit_replaces_them(replay):
    text = f"unit: cdna3.f32\n3f800000 | 3f800000 | 0 | 0\nunit: cdna3.f16\n{TINY}\n"
    report = replay("-", "--only", "cdna3.f16", "--unit", "cdna3.f16,align_bits=30", stdin=text)
    assert (report["passed"], report["units"][0]["unit"]) == (1, "cdna3.f16,align_bits=30")


@pytest.mark.parametrize("name", ["a_no_such.txt", "a_A10O_fp16.txt"])
def test_file_named_like_an_unknown_capture_is_an_error(refused, save, name):
    assert "is named like a capture" in refused(
        "replay", "--engine", "c", save(SAMPLE), save(SAMPLE, name)
    )


def test_capture_that_lost_its_first_file_is_an_error(refused, save, tmp_path):
    save(SAMPLE)
    save("3f800000", "A100/fp16/b_A100_fp16.txt")
    assert "lacks" in refused("replay", "--engine", "c", tmp_path)
