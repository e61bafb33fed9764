"""What was written against the first release, and what it stored, still works.

The tests of the playground and of the board open its link and its frames.
"""

import json
import re

import pytest
from checkout import RTL
from install_steps import run
from surface import FIRST, surface

CLIENT_OUTPUT = """\
1 cdna1.f16
refusal 1
cdna3.f16 8 6 32
dot -0.25 gemm be800000
pipeline 6 be800000
3ca0100d3cd8000 cdna3.f16
execute 42820000 core 30 42820000
"""


def test_client_built_against_the_first_header_runs_on_this_library(mfmasim, tmp_path):
    library = mfmasim.path.resolve().parent / "cmodel" / "libmfmasim.so.0"
    run("cc", FIRST / "client.c", library, "-o", tmp_path / "client")
    assert run(tmp_path / "client", LD_LIBRARY_PATH=library.parent) == CLIENT_OUTPUT


def test_client_compiles_against_this_header_too(tmp_path):
    (tmp_path / "client.c").write_text((FIRST / "client.c").read_text())
    include = f"-I{RTL.parent / 'cmodel' / 'include'}"
    run("cc", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", include, tmp_path / "client.c")


def test_client_calls_every_function():
    declared = re.findall(r"MFMASIM_API[^(;]*\b(mfmasim_\w+)\(", (FIRST / "mfmasim.h").read_text())
    assert set(declared) == set(re.findall(r"(mfmasim_\w+)\(", (FIRST / "client.c").read_text()))


def test_rtl_keeps_its_ports_and_parameters():
    sources = ["-f", "files.f", "-f", "core/files.f", FIRST / "client.sv"]
    run("verilator", "--lint-only", "-Wall", "--top-module", "client", *sources, cwd=RTL)


def test_no_option_json_key_or_latency_is_gone(mfmasim):
    now = surface(mfmasim.path.resolve())
    then = json.loads((FIRST / "surface.json").read_text())
    gone = {name: set(items) - set(now.get(name, ())) for name, items in then.items()}
    assert {name: items for name, items in gone.items() if items} == {}


def test_vector_file_replays(mfmasim):
    result = mfmasim("replay", FIRST / "cases.vec", "--engine", "c")
    assert result.stdout.endswith("\n12 passed, 0 failed\n")


def test_register_file_loads_whole(mfmasim):
    options = ["--arch", "cdna3", "--engine", "c", "--load", FIRST / "core.regs", "--dump", "-"]
    result = mfmasim("run", "-", *options, stdin="s_nop 0\n")
    assert (FIRST / "core.regs").read_text() in result.stdout


@pytest.mark.parametrize("ending", ["npy", "csv", "hex"])
@pytest.mark.parametrize("name", ["f32", "bf16"])
def test_matrix_reads_back(mfmasim, tmp_path, name, ending):
    (tmp_path / "eye.csv").write_text("1,0,0\n0,1,0\n0,0,1\n")
    product = [FIRST / f"{name}.{ending}", tmp_path / "eye.csv"]
    product += ["--a-format", name] if ending == "hex" else []
    assert mfmasim("gemm", "cdna3.f32", *product, "-o", "-").stdout == "1,-2.5,0\n0.5,3,0\n"
