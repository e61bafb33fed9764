"""No command overwrites a file that it reads, unless updating that file is its job."""

import pytest

pytestmark = pytest.mark.sanitize

FILES = {
    "a.csv": "1,2\n3,4\n",
    "b.csv": "1,0\n0,1\n",
    "c.csv": "1,1\n1,1\n",
    "p.s": '.include "part.s"\n',
    "part.s": "v_mov_b32 v1, 1\n",
    "r.txt": "v0: " + "00000007 " * 64 + "\n",
    "rows.vec": "unit: cdna1.i8\n02 | 03 | 00000000 | ?\n",
}
RUN = "run p.s --arch cdna3 --engine c"


@pytest.fixture
def folder(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "link.csv").symlink_to("a.csv")
    return tmp_path


@pytest.mark.parametrize(
    "line",
    [
        "gemm cdna3.f16 a.csv b.csv -o a.csv",
        "gemm cdna3.f16 a.csv b.csv -o ./b.csv",
        "gemm cdna3.f16 a.csv b.csv -o link.csv",
        "gemm cdna3.f16 link.csv b.csv -o a.csv",
        "sweep cdna3.f16 --a a.csv --b b.csv --csv a.csv",
        "sweep cdna3.f16 --a a.csv --b b.csv --c c.csv --csv c.csv",
        f"{RUN} --dump p.s",
        f"{RUN} --dump part.s",
    ],
)
def test_an_input_is_refused_as_an_output(refused, folder, line):
    assert "is an input, and would be overwritten" in refused(*line.split(), cwd=folder)
    kept = {path.name: path.read_text() for path in folder.iterdir() if not path.is_symlink()}
    assert kept == FILES


@pytest.mark.parametrize(
    "line, name, news",
    [
        ("gemm cdna3.f16 a.csv b.csv --c c.csv -o c.csv", "c.csv", "2,3\n4,5\n"),
        (f"{RUN} --load r.txt --dump r.txt", "r.txt", "v1: 00000001"),
        ("gen cdna1.i8 --fill rows.vec -o rows.vec", "rows.vec", "| 00000006"),
    ],
)
def test_an_update_in_place_is_allowed(mfmasim, folder, line, name, news):
    assert mfmasim(*line.split(), cwd=folder).returncode == 0
    assert news in (folder / name).read_text()
