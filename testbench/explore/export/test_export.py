"""What `export` writes, and what it leaves alone. ../export runs the folders in simulators."""

import re
import resource
import shutil
import signal

import pytest
from checkout import ROOT

pytestmark = pytest.mark.sanitize


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def export(mfmasim, tmp_path):
    def write(unit, name="unit", *options):
        result = mfmasim("export", unit, "-o", tmp_path / name, "--count", 20, *options)
        assert result.returncode == 0, result.stderr
        return tmp_path / name

    return write


@pytest.fixture
def rtl(tmp_path):
    return shutil.copytree(ROOT / "rtl", tmp_path / "rtl")


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_defaults_are_the_units_and_symbolic(export):
    top = (export("cdna2.f16,b=bf16,round=ro,block=16") / "mfma_dot.sv").read_text()
    defaults = dict(re.findall(r"parameter +int (\w+) += ([^,]+),", top))
    expected = {
        "Family": "mfma_pkg::FamilyPairwise",
        "AFormat": "mfma_pkg::F16",
        "BFormat": "'h0000807",
        "Block": "16",
        "Round": "mfma_pkg::RoundRo",
        "CCutoff": "mfma_pkg::NoCCutoff",
    }
    assert {name: defaults[name] for name in expected} == expected
    assert "cdna2.f16,b=bf16,block=16,round=ro" in top and "cdna3" not in top


def test_file_list_has_the_package_first_and_one_pipeline(export):
    folder = export("cdna3.f16", "new/nested folder")
    listed = (folder / "files.f").read_text().split()
    assert listed[0] == "mfma_pkg.sv"
    assert [name for name in listed if name.startswith("mfma_dot_")] == ["mfma_dot_late.sv"]
    assert {path.name for path in folder.glob("*.sv")} == {*listed, "mfma_dot_tb.sv"}
    assert not any("MFMA_TRACE" in (folder / name).read_text() for name in listed)


def test_vectors_are_the_built_in_ones_and_then_gens(export, mfmasim, tmp_path):
    folder = export("cdna3.f16", "unit", "--seed", 7)
    mfmasim("gen", "cdna3.f16", "--count", 20, "--seed", 7, "--memh", tmp_path / "gen")
    for name, random in contents(tmp_path / "gen").items():
        assert (folder / name).read_bytes().endswith(b"\n" + random)

    section = (ROOT / "testbench/vectors/cdna3.vec").read_text().split("unit: cdna3.f16\n")[1]
    recorded = re.findall(r"\| +([0-9a-f]{8}) +#", section.split("unit:")[0])
    assert recorded and set(recorded) <= set((folder / "d.memh").read_text().split())


def test_readme_claims_hardware_only_where_there_is_evidence(export):
    assert "recorded on the GPU" in (export("mi300x.f16") / "README.md").read_text()
    assert "on no hardware" in (export("mi300x.f16,align_bits=20") / "README.md").read_text()


def test_another_unit_replaces_the_first_and_keeps_other_files(export):
    folder = export("cdna3.f16")
    (folder / "mfma_mine.sv").write_bytes(b"mine")
    (folder / "a.memh").unlink()
    export("cdna3.i8")
    assert contents(folder) == {**contents(export("cdna3.i8", "fresh")), "mfma_mine.sv": b"mine"}


@pytest.mark.parametrize("name", ["mfma_dot.sv", "mfma_dot_late.sv"])
def test_an_edited_file_stops_the_export(export, refused, name):
    folder = export("cdna3.f16")
    edit(folder / name, "endmodule", "// mine\nendmodule")
    before = contents(folder)
    assert f"{name} has changed" in refused("export", "cdna3.i8", "-o", folder)
    assert contents(folder) == before


def test_a_users_file_of_the_same_name_stops_the_export(refused, tmp_path):
    (tmp_path / "README.md").write_bytes(b"mine")
    assert "README.md is not from an export" in refused("export", "cdna3.i8", "-o", tmp_path)
    assert contents(tmp_path) == {"README.md": b"mine"}


def test_a_failed_write_leaves_the_old_export(export, refused):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))

    folder = export("cdna3.i8")
    before = contents(folder)
    assert "cannot write" in refused(
        "export", "cdna3.f16", "-o", folder, preexec_fn=limit_file_size
    )
    assert contents(folder) == before


def test_rtl_comes_from_the_folder_given(export, rtl):
    nested = "`ifdef MFMA_TRACE\n`ifdef OTHER\n// gone\n`endif\n// gone\n`endif\n"
    either = "`ifdef MFMA_TRACE\n`else\n// kept\n`endif\n"
    edit(rtl / "dot/mfma_dot_integer.sv", "endmodule", f"{nested}{either}endmodule")
    text = (export("cdna3.i8", "unit", "--rtl", rtl) / "mfma_dot_integer.sv").read_text()
    assert either in text and "gone" not in text


def test_a_missing_parameter_is_named(refused, rtl, tmp_path):
    edit(rtl / "dot/mfma_dot.sv", "int NormBits ", "int NormalBits ")
    message = refused("export", "cdna3.f16", "-o", tmp_path / "unit", "--rtl", rtl)
    assert "mfma_dot.sv" in message and "NormBits" in message
    assert not (tmp_path / "unit").exists()


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["cdna3.f16"], "-o DIR"),
        (["cdna3.f61", "-o", "unit"], "did you mean"),
        (["cdna3.f16", "-o", ""], "empty"),
        (["cdna3.f16", "-o", "-"], "name the folder"),
        (["cdna3.f16", "-o", "unit", "--count", "0"], "count"),
        (["cdna3.f16", "-o", "unit", "--count", "1e6"], "100000"),
        (["cdna3.f16", "-o", "unit", "--rtl", "nowhere"], "files.f"),
    ],
)
def test_bad_usage_writes_nothing(refused, tmp_path, arguments, cause):
    assert cause in refused("export", *arguments, cwd=tmp_path)
    assert not contents(tmp_path)
