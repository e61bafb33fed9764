"""Exported folders, away from the checkout, under the very commands that their READMEs give."""

import re
import shlex
import subprocess

import pytest

VARIATIONS = [
    "cdna3.f16,align_bits=20,merge_round=rne",
    "cdna3.f16,out=ieee-e8m32",
    "cdna3.bf16,block=6,groups=3,c_cutoff=10,flush=1",
    "cdna3.f16,family=fused,block=5,exp_floor=-20,round=rz",
    "cdna1.f16,a=ieee-e2m2,b=e4m3,out=ieee-e4m4,block=3,saturate=1",
    "cdna2.f16,block=8,round=ro",
    "cdna3.i8,block=1,saturate=1",
    "cdna3.f16,a=e2m3,b=e2m1,nan=ieee",
    "hopper.e4m3",
    "hopper.e4m3,block=4,out_bits=none,acc=f16,promote=8,promote_round=sr",
    "cdna1.f16,out=bf16,round=sr",
    "blackwell.e2m1_e3m2.mx,block=4",
    "hopper_sync.e4m3.f16,block=4",
    "cdna4.e2m1,block=2,groups=1,order=pairs",
]

# What to replace in mfma_pipeline.sv, with what, and the testbench's complaint.
FAULTS = {
    "wrong rounding": (
        r"\.Unit\(Unit\)",
        ".Unit(mfma_pkg::set(Unit, mfma_pkg::Round, mfma_pkg::RoundRz))",
        "expected",
    ),
    "ignores stalls": (r"advance = .*;", "advance = 1'b1;", "expected|fell before"),
    "ignores gaps": (r"valid_i};", "1'b1};", "no block in flight"),
    "hangs in a stall": (
        r"assign advance = (.*);",
        r"bit stuck = 0; always @(posedge clk_i) if (rst_ni && valid_o && !ready_i) stuck <= 1;"
        r"assign advance = !stuck && (\1);",
        "ready_o is low",
    ),
    "falls silent": (
        r"assign valid_o = (.*);",
        r"int age = 0; always @(posedge clk_i) age <= age + 1; assign valid_o = age < 20 && \1;",
        "timed out",
    ),
    "resets only once": (
        r"always_ff @\(posedge clk_i\) begin\s+if \(!rst_ni\)",
        "bit fresh = 1; always_ff @(posedge clk_i) begin fresh <= 0; if (fresh)",
        "no block in flight",
    ),
}
UNKNOWNS = {
    "x result": (r"\.\*\)", ".c_i('x), .*)", "gave [0-9a-f]*[xX]"),
    "x handshake": (r"valid_q <= '0", "valid_q <= 'x", "is x"),
}


def run(folder, command):
    print(f"cd {folder} && {command}")
    done = subprocess.run(
        shlex.split(command),
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
    )
    return done.returncode, done.stdout


def build(folder, tool):
    """Runs the README's command for that tool, and returns the one that follows it."""
    readme = (folder / "README.md").read_text()
    compile_, simulate = re.search(rf"^    ({tool} .*)\n    (.*)$", readme, re.M).groups()
    status, output = run(folder, compile_)
    assert status == 0, output
    return simulate


def assert_passes(folder, simulate):
    vectors = len((folder / "d.memh").read_text().split())
    status, output = run(folder, simulate)
    assert status == 0 and output.splitlines()[0] == f"{vectors} passed, 0 failed", output
    assert f"`{vectors} passed, 0 failed`" in (folder / "README.md").read_text()


def assert_fails(folder, simulate, complaint):
    status, output = run(folder, simulate)
    assert status != 0 and re.search(complaint, output), output
    assert re.search(r"^\d+ passed, [1-9]\d* failed$", output, re.M), output


def plant(path, old, new):
    text, count = re.subn(old, new, path.read_text())
    assert count, f"{path.name} no longer has {old}"
    path.write_text(text)


@pytest.fixture
def export(mfmasim, tmp_path):
    def write(unit, *options):
        folder = tmp_path / "unit"
        result = mfmasim("export", unit, "-o", folder, *options)
        assert result.returncode == 0, result.stderr
        return folder

    return write


@pytest.fixture
def amd_presets(mfmasim):
    listed = (unit for unit in mfmasim.json("units")["units"] if unit["listed"])
    units = [unit["unit"] for unit in listed if unit["vendor"] == "amd"]
    assert len(units) == 28
    return units


def test_every_amd_preset_and_variation_passes_in_icarus(export, amd_presets):
    for unit in amd_presets + VARIATIONS:
        folder = export(unit, "--count", 100)
        assert_passes(folder, build(folder, "iverilog"))


def test_a_parameter_of_the_top_overrides_the_units(export):
    folder = export("cdna3.f16,round=rz", "--count", 100)
    top = (folder / "mfma_dot.sv").read_text()
    (export("cdna3.f16,family=fused,round=ru", "--count", 100) / "mfma_dot.sv").write_text(top)
    assert_fails(folder, build(folder, "iverilog"), "Latency")

    overrides = "#(.Family(mfma_pkg::FamilyFused), .Round(mfma_pkg::RoundRu))"
    plant(folder / "mfma_dot_tb.sv", "mfma_dot u_dot", f"mfma_dot {overrides} u_dot")
    assert_passes(folder, build(folder, "iverilog"))


def test_a_single_vector_is_enough(export):
    folder = export("cdna3.f16,a=bf8", "--count", 1)
    assert_passes(folder, build(folder, "iverilog"))


@pytest.mark.parametrize("unit", ["cdna3.f16", "cdna2.f16", "cdna3.i8", "cdna4.e4m3.mx"])
def test_design_and_testbench_are_free_of_lint(export, unit):
    lint = "verilator --lint-only -Wall --timing -f files.f mfma_dot_tb.sv"
    status, output = run(export(unit), lint)
    assert status == 0 and "%Warning" not in output, output


def test_yosys_takes_the_design(export):
    folder = export("cdna3.i8,block=1")
    files = " ".join((folder / "files.f").read_text().split())
    script = f"read_verilog -sv {files}; hierarchy -check -top mfma_dot"
    assert run(folder, f"yosys -q -p '{script}'") == (0, "")


@pytest.mark.parametrize("tool", ["iverilog", "verilator"])
def test_only_whole_and_right_vectors_pass(export, tool):
    folder = export("cdna3.f16", "--count", 100)
    simulate = build(folder, tool)
    assert_passes(folder, simulate)

    *lines, last = (folder / "d.memh").read_text().split()
    (folder / "d.memh").write_text("\n".join([*lines, f"{int(last, 16) ^ 1:x}\n"]))
    assert_fails(folder, simulate, f"{len(lines)} passed, 1 failed")

    (folder / "d.memh").write_text("\n".join(lines) + "\n")
    assert_fails(folder, simulate, "missing or short")

    # With no x, absent vectors could read as 0 * 0 + 0 = 0.
    for path in folder.glob("*.memh"):
        path.unlink()
    assert_fails(folder, simulate, "missing or short")


def test_the_testbench_drives_the_scales(export):
    folder = export("cdna4.e2m1.mx,block=4", "--count", 50)
    simulate = build(folder, "iverilog")
    assert_passes(folder, simulate)
    plant(folder / "scale_b.memh", r"\w+", "7f")
    assert_fails(folder, simulate, "expected")


def test_no_vectors_is_a_failure(export):
    folder = export("cdna3.i8")
    plant(folder / "mfma_dot_tb.sv", r"(define MFMA_VECTORS) +\d+", r"\1 0")
    assert_fails(folder, build(folder, "iverilog"), "no vectors")


@pytest.mark.parametrize(
    "tool, fault",
    [("iverilog", fault) for fault in FAULTS | UNKNOWNS]
    + [pytest.param("verilator", fault, marks=pytest.mark.soak) for fault in FAULTS],
)
def test_a_planted_fault_fails(export, tool, fault):
    old, new, complaint = (FAULTS | UNKNOWNS)[fault]
    folder = export("cdna3.f16", "--count", 100)
    plant(folder / "mfma_pipeline.sv", old, new)
    assert_fails(folder, build(folder, tool), complaint)


@pytest.mark.soak
@pytest.mark.parametrize("tool", ["iverilog", "verilator"])
def test_every_amd_preset_and_variation_passes_as_exported(export, amd_presets, tool):
    for unit in amd_presets + VARIATIONS:
        folder = export(unit)
        assert_passes(folder, build(folder, tool))


def test_kulisch_takes_a_block_on_every_clock(mfmasim, tmp_path):
    """The testbench demands that, unless the export says that its unit may hold a source back."""
    line = "export", "cdna3.f16,family=fixed", "--count", 40, "-o", tmp_path
    assert mfmasim(*line).returncode == 0
    assert "`define MFMA_HOLDS_BACK" not in (tmp_path / "mfma_dot_tb.sv").read_text()
    assert "0\n0\n1\n" in (tmp_path / "last.memh").read_text()
    assert_passes(tmp_path, build(tmp_path, "iverilog"))
    plant(tmp_path / "mfma_row_control.sv", "s < Rows - 1", "s < Rows")
    status, output = run(tmp_path, build(tmp_path, "iverilog"))
    assert status != 0 and "ready_o is low" in output
