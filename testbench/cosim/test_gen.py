"""mfmasim gen."""

import pytest

pytestmark = pytest.mark.sanitize


def rows_of(text):
    """Each row's fields a, b, c and d, as lists of words."""
    lines = (line.partition("#")[0] for line in text.splitlines())
    return [[field.split() for field in line.split("|")] for line in lines if "|" in line]


@pytest.fixture
def gen(mfmasim):
    def run(*arguments):
        result = mfmasim("gen", *arguments)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    return run


def test_integer_results_are_plain_sums_of_products(gen):
    def signed(word):
        return int.from_bytes(bytes.fromhex(word), "big", signed=True)

    rows = rows_of(gen("cdna3.i8", "--count", 200))
    assert len(rows) == 200
    for a, b, (c,), (d,) in rows:
        total = signed(c) + sum(signed(x) * signed(y) for x, y in zip(a, b, strict=True))
        assert int(d, 16) == total % 2**32


@pytest.mark.parametrize("unit", ["cdna3.f16", "cdna2.f64", "ada.e4m3.f16,a=ieee-e2m1"])
def test_output_replays(mfmasim, gen, unit):
    report = mfmasim.json("replay", "-", "--engine", "c", stdin=gen(unit, "--count", 300))
    assert (report["passed"], report["failed"]) == (300, 0)


def test_case_depends_on_its_seed_and_number_alone(gen):
    def rows(seed, count):
        return rows_of(gen("cdna3.f16", "--seed", seed, "--count", count))

    assert rows(7, 50) == rows(7, 100)[:50] != rows(8, 50)


def test_blank_rows_have_the_same_inputs_and_no_result(gen):
    filled, blank = (rows_of(gen("cdna3.f16", "--count", 20, *x)) for x in ([], ["--blank"]))
    assert blank == [[a, b, c, ["?"]] for a, b, c, _ in filled] != []


def test_features_are_labelled_and_tell_generations_apart(mfmasim, gen):
    text = gen("cdna3.f16", "--features")
    labels = [line.partition("# ")[2] for line in text.splitlines() if "|" in line]
    assert all(labels) and {"tie", "subnormal input", "maximum carry"} <= set(labels)
    for unit, status in [("cdna3.f16", 0), ("cdna2.f16", 1), ("cdna1.f16", 1)]:
        mfmasim.json("replay", "-", "--engine", "c", "--unit", unit, stdin=text, status=status)


def test_memh_has_a_block_a_line_with_element_0_at_the_low_end(gen, tmp_path):
    block, folder = 4, tmp_path / "new" / "memh"
    rows = rows_of(gen("cdna1.f16", "--count", 200, "--memh", folder, "-o", "-"))
    lines = zip(*((folder / f"{x}.memh").read_text().split() for x in "abcd"), strict=True)

    def packed(words, start):
        return "".join(reversed(words[start : start + block])).zfill(16)

    assert any(len(a) > block for a, *_ in rows)
    for a, b, (c,), (d,) in rows:
        for start in range(0, len(a), block):
            *inputs, result = next(lines)
            assert inputs == [packed(a, start), packed(b, start), c]
            c = result
        assert c == d
    assert next(lines, None) is None


def test_output_file_holds_what_standard_output_would(gen, tmp_path):
    assert gen("cdna3.f16", "-o", tmp_path / "cases.vec") == ""
    assert [path.read_text() for path in tmp_path.iterdir()] == [gen("cdna3.f16")]


def test_ctrl_c_leaves_the_old_file_and_no_part_of_the_new(interrupted, tmp_path):
    path = tmp_path / "cases.vec"
    path.write_text("old")
    interrupted(tmp_path, "gen", "cdna3.f16", "--count", "1e8", "-o", path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_missing_folder_is_named(refused, tmp_path):
    path = tmp_path / "missing" / "cases.vec"
    assert f"cannot write {path}: No such file" in refused("gen", "cdna3.f16", "-o", path)


def test_empty_folder_name_is_refused(refused):
    assert "the folder's name is empty" in refused("gen", "cdna3.f16", "--memh", "")


def test_fill_gives_rows_their_results_and_keeps_their_labels(mfmasim, gen, tmp_path):
    path = tmp_path / "my rows.vec"
    gen("hopper.f16", "--features", "--blank", "-o", path)
    gen("hopper.f16", "--fill", path, "-o", path)
    expected = gen("hopper.f16", "--features")
    assert path.read_text() == expected.replace(", on cases of seed 1", "")


def test_fill_writes_nothing_from_a_bad_file(mfmasim, tmp_path):
    path = tmp_path / "out.vec"
    result = mfmasim("gen", "cdna3.f16", "--fill", "-", "-o", path, stdin="1 | 1 | 0 | ?\n1 | 1\n")
    assert result.returncode == 2 and ":2: a row has four fields" in result.stderr
    assert not list(tmp_path.iterdir())
