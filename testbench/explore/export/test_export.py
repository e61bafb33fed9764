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


def test_defaults_are_the_units_and_say_what_they_mean(export, mfmasim):
    unit = "cdna2.f16,b=bf16,round=ro,block=16"
    top = (export(unit) / "mfma_dot.sv").read_text()
    rows = re.findall(r"parameter +int (\w+) += ([^,]+), +// (.*)", top)
    defaults = {name: int(value.replace("'h", "0x"), 0) for name, value, _ in rows}
    assert defaults == mfmasim.json("units", unit)["rtl_parameters"]

    meanings = {name: (value, meaning) for name, value, meaning in rows}
    expected = {
        "Family": ("1", "family=pairwise"),
        "AFormat": ("'h000050a", "a=f16"),
        "BFormat": ("'h0000807", "b=bf16"),
        "Block": ("16", "block=16"),
        "Round": ("5", "round=ro"),
        "CCutoff": ("-1", "not used by pairwise"),
    }
    assert {name: meanings[name] for name in expected} == expected
    assert "cdna2.f16,b=bf16,block=16,round=ro" in top and "cdna3" not in top


def test_top_has_the_parameters_and_ports_of_rtls_in_the_same_order(export):
    def names(path):
        heading = re.sub(r"(?s)//[^\n]*|`ifdef.*?`endif", "", path.read_text()).partition("\n);")[0]
        return re.findall(r"(?<=parameter  int )\w+|\w+_n?[io]\b", heading)

    ours = names(ROOT / "rtl/dot/mfma_dot.sv")
    assert {"Family", "d_o"} <= set(ours) and names(export("cdna3.i8") / "mfma_dot.sv") == ours


def test_file_list_has_the_package_first_and_all_but_the_top_is_copied(export):
    folder = export("cdna3.f16", "new/nested folder")
    listed = (folder / "files.f").read_text().split()
    assert listed[0] == "mfma_pkg.sv"
    assert {path.name for path in folder.glob("*.sv")} == {*listed, "mfma_dot_tb.sv"}

    sources = [ROOT / "rtl" / name for name in (ROOT / "rtl/files.f").read_text().split()]
    unused = "dot_fixed promote row_control row_store stream unit widen shared_dot".split()
    sources = [path for path in sources if path.stem.removeprefix("mfma_") not in unused]
    assert listed == [path.name for path in sources]
    changed = [x.name for x in sources if x.read_text() != (folder / x.name).read_text()]
    assert changed == ["mfma_dot.sv"]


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
    edit(rtl / "dot/mfma_dot_integer.sv", "endmodule", "// mine\nendmodule")
    assert (
        "// mine" in (export("cdna3.i8", "unit", "--rtl", rtl) / "mfma_dot_integer.sv").read_text()
    )


@pytest.mark.parametrize("name", ["mfma_dot.sv", "mfma_pipeline.sv"])
def test_a_missing_top_or_pipeline_is_named(refused, rtl, tmp_path, name):
    edit(rtl / "files.f", f"dot/{name}\n", "")
    message = refused("export", "cdna3.f16", "-o", tmp_path / "unit", "--rtl", rtl)
    assert "files.f" in message and name in message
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
