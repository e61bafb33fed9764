"""The programs of `export --gpu` compile for their GPUs, and AMD's pass `check` on the host."""

import itertools
import re
import shutil
import subprocess

import pytest
from checkout import ROOT

NARROW = ["e4m3", "e5m2", "e2m3", "e3m2", "e2m1"]
PAIRS = [f"{a}_{b}" for a, b in itertools.product(NARROW, NARROW)]
AMD = {
    "cdna1": "f16 bf16 f32 i8".split(),
    "cdna2": "f16 bf16 bf16_1k f32 f64 i8".split(),
    "cdna3": "f16 bf16 xf32 fp8_fp8 fp8_bf8 bf8_fp8 bf8_bf8 f32 f64 i8".split(),
    "cdna4": "f16 bf16 f32 f64 i8".split() + PAIRS + [f"{pair}.mx" for pair in PAIRS],
}
SAMPLE = ["cdna1.f16", "cdna2.f64", "cdna4.e2m3_e5m2.mx"]
WIDE, EIGHT = ["f16", "bf16", "tf32", "f16.f16"], ["e4m3", "e5m2", "e4m3.f16", "e5m2.f16"]
NVIDIA = {
    "ampere": WIDE,
    "ada": WIDE + EIGHT,
    "hopper": WIDE + EIGHT[:2],
    "blackwell": WIDE,
    "hopper_sync": EIGHT,
    "blackwell_sync": EIGHT,
}


def names(chips):
    return [f"{chip}.{ending}" for chip, endings in chips.items() for ending in endings]


@pytest.fixture
def kit(mfmasim, tmp_path):
    def export(unit):
        assert mfmasim("export", unit, "--gpu", "-o", tmp_path).returncode == 0
        return next(tmp_path.glob("capture.*")), (tmp_path / "README.md").read_text()

    return export


@pytest.mark.parametrize(
    "unit",
    [pytest.param(unit, marks=[] if unit in SAMPLE else pytest.mark.soak) for unit in names(AMD)],
)
def test_an_amd_program_compiles_and_passes(mfmasim, kit, for_host, for_amd, unit):
    source, readme = kit(unit)
    target = re.search(r"--offload-arch=(\w+)", readme)[1]
    assert set(re.findall(r"v_mfma\w+", for_amd(source, target))) == {
        re.search(r"v_\w+", readme)[0]
    }

    program = for_host(source, compiler="clang++-22" if unit == "cdna4.bf16" else "clang++")
    options = ["--command", program.path, "--count", 1000, "--exact-nan"]
    report = mfmasim.json("check", unit, *options, env={"MFMASIM_DEVICE": target})
    assert report["passed"] > 1000 and report["failed"] == 0


def test_the_program_reports_its_gpu_and_refuses_bad_rows(mfmasim, kit, for_host):
    program = for_host(kit("cdna3.f16")[0])
    rows = b"unit: cdna3.f16 # or?\n6800 6800 | e800 6800 | ba800000 | ?  # why?\n"
    assert program("mi300x", stdin=rows).stdout == rows.replace(b"| ?", b"| be800000")
    assert program("mi100", stdin=rows).stdout == rows.replace(b"| ?", b"| ba800000")
    for row in ["", "1 | 1 2 | 0 | ?", "10000 | 1 | 0 | ?", "1 * 7f | 1 | 0 | ?", "x | 1 | 0 | ?"]:
        result = program("mi300x", stdin=row.encode())
        assert result.returncode == 2 and b"no row" in result.stderr


@pytest.mark.soak
@pytest.mark.parametrize("unit", names(NVIDIA) + ["volta.f16", "volta.f16.f16"])
def test_an_nvidia_program_compiles(kit, unit, tmp_path):
    if not shutil.which("nvcc"):
        pytest.skip("nvcc is not here")
    command = re.search(r"nvcc .*", kit(unit)[1])[0]
    if "compute_70" not in subprocess.check_output(["nvcc", "--list-gpu-arch"], text=True):
        command = command.replace("_70", "_75")  # Turing has Volta's instruction
    subprocess.run([*command.split(), "-cubin"], cwd=tmp_path, check=True)


@pytest.mark.parametrize(
    "unit, instruction",
    [
        ("a100.tf32", "mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32 "),
        ("hopper_sync.e5m2.f16", "mma.sync.aligned.m16n8k32.row.col.f16.e5m2.e5m2.f16 "),
        ("hopper.e4m3", "wgmma.mma_async.sync.aligned.m64n8k32.f32.e4m3.e4m3 "),
    ],
)
def test_an_nvidia_program_has_the_units_instruction(kit, unit, instruction):
    assert instruction in kit(unit)[0].read_text()


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("blackwell.e2m1.mx", "tcgen05"),
        ("cdna3.f16,align_bits=20", "no GPU has"),
        ("ieee.f32", "no GPU has"),
        ("cdna3.f16 --board hx8k", "--gpu writes no RTL"),
    ],
)
def test_what_cannot_be_written_is_refused(refused, tmp_path, arguments, words):
    assert words in refused("export", *arguments.split(), "--gpu", "-o", tmp_path / "kit")
    assert not (tmp_path / "kit").exists()


def test_the_evidence_pages_rows_tell_the_answers_apart(mfmasim):
    page = (ROOT / "docs" / "evidence.md").read_text()
    rows = page.split("## Rows that would settle it")[1].split("```")[1]
    assert mfmasim.json("replay", "--engine", "c", "-", stdin=rows)["passed"] == rows.count("#")

    others = ""
    for unit, lines in re.findall(r"unit: (.*)\n((?:.*\|.*\n)+)", rows):
        for row, own, key, other in re.findall(r"(.*\|) (\w+) +# (\w+=\S+): (\w+)", lines):
            assert own != other
            others += f"unit: {unit},{key}\n{row} {other}\n"
    assert mfmasim.json("replay", "--engine", "c", "-", stdin=others)["passed"] == rows.count("=")
