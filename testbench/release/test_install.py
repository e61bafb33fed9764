"""An installation that has been moved, and the library built by itself."""

import re
import shlex

import pytest
from checkout import ROOT
from install_steps import EXAMPLE, EXAMPLE_OUTPUT, assert_passed, libraries_needed, only, run
from install_steps import run_example_built_by_cmake


@pytest.fixture(scope="module")
def prefix(mfmasim, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", mfmasim.path.parent, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


def test_program_replays_in_lockstep_away_from_the_checkout(prefix, tmp_path):
    output = run(prefix / "bin" / "mfmasim", "replay", "--only", "cdna3.f16", cwd=tmp_path)
    assert_passed(output)


def test_installed_rtl_is_complete(prefix, tmp_path):
    rtl = prefix / "share" / "mfmasim" / "rtl"
    command = [prefix / "bin" / "mfmasim", "cosim", "cdna3.f16", "--count", "100", "--rtl", rtl]
    assert run(*command, cwd=tmp_path).endswith("\n100 passed, 0 failed\n")


def test_man_page_and_completion_are_where_their_readers_look(prefix):
    assert (prefix / "share/man/man1/mfmasim.1").is_file()
    assert (prefix / "share/bash-completion/completions/mfmasim").is_file()


def test_example_builds_through_find_package(prefix, tmp_path):
    assert run_example_built_by_cmake(prefix, tmp_path) == EXAMPLE_OUTPUT


def test_example_builds_through_pkg_config(prefix, tmp_path):
    search = only(prefix, "mfmasim.pc").parent
    flags = run("pkg-config", "--cflags", "--libs", "mfmasim", PKG_CONFIG_PATH=search)
    run("cc", "-std=c11", EXAMPLE / "example.c", "-o", tmp_path / "example", *shlex.split(flags))
    assert run(tmp_path / "example", LD_LIBRARY_PATH=search.parent) == EXAMPLE_OUTPUT


def test_library_exports_the_functions_of_its_header_and_nothing_else(prefix):
    header = (prefix / "include" / "mfmasim.h").read_text()
    declared = re.findall(r"^MFMASIM_API[^(]*\b(mfmasim_\w+)\(", header, re.MULTILINE)
    exported = run("nm", "--dynamic", "--defined-only", "-j", only(prefix, "libmfmasim.so"))
    assert "mfmasim_dot" in declared
    assert sorted(exported.split()) == sorted(declared)


def test_library_alone_needs_only_a_c_compiler(tmp_path):
    build, prefix = tmp_path / "build", tmp_path / "prefix"
    nothing_to_find = [
        f"-DCMAKE_FIND_ROOT_PATH={tmp_path / 'empty'}",
        *(f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("INCLUDE", "LIBRARY", "PACKAGE")),
        "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON",
        "-DCMAKE_CXX_COMPILER=false",
    ]
    run("cmake", "-S", ROOT, "-B", build, "-DMFMASIM_PROGRAM=OFF", *nothing_to_find)
    run("cmake", "--build", build)
    run("cmake", "--install", build, "--prefix", prefix)

    assert libraries_needed(only(prefix, "libmfmasim.so")) <= {"libc", "libm", "libgomp", "libomp"}
    assert not (prefix / "bin").exists()
    assert run_example_built_by_cmake(prefix, tmp_path / "example") == EXAMPLE_OUTPUT
