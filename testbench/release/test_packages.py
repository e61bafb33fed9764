"""Each way to get the project, starting from a clone of the last commit."""

import re

import pytest
from checkout import ROOT
from install_steps import EXAMPLE, EXAMPLE_OUTPUT, assert_passed, build, only, run
from install_steps import run_example_built_by_cmake

pytestmark = pytest.mark.soak


def main_job(programs, folder, *options):
    command = ["mfmasim", "replay", "--only", "cdna3.f16", *options]
    path = f"{programs}:/usr/bin:/bin"
    return run(*command, cwd=folder, PATH=path, MFMASIM_CACHE=folder / "cache", LD_LIBRARY_PATH="")


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """A folder with the packages, and the clone that made them, no longer where it was built."""
    folder = tmp_path_factory.mktemp("release")
    clone = folder / "clone"
    run("git", "clone", ROOT.as_uri(), clone)
    build(clone, clone / "build")
    run("cpack", "-B", folder, cwd=clone / "build")
    clone.rename(folder / "moved")
    return folder


@pytest.fixture(scope="module")
def deb(release):
    (path,) = release.glob("*.deb")
    return path


@pytest.fixture(scope="module", params=["deb", "tarball"])
def prefix(request, release, deb, tmp_path_factory):
    folder = tmp_path_factory.mktemp("un packed")
    if request.param == "deb":
        run("dpkg-deb", "-x", deb, folder)
    else:
        run("tar", "-xf", *release.glob("*.tar.gz"), "-C", folder)
    (top,) = folder.iterdir()
    return top


def test_main_job_runs_from_the_clone(release, tmp_path):
    assert_passed(main_job(release / "moved" / "build", tmp_path))


def test_main_job_runs_from_the_package(prefix, tmp_path):
    assert_passed(main_job(prefix / "bin", tmp_path))
    assert list((tmp_path / "cache").rglob("*.so")), "no RTL was built"


def test_package_finds_its_plug_in(prefix, tmp_path):
    assert_passed(main_job(prefix / "bin", tmp_path, "--engine", "systemc"))


def test_man_finds_and_renders_the_page(prefix):
    page = run("man", "mfmasim", MANPATH=prefix / "share" / "man", MANWIDTH="200")
    assert "mfmasim replay --only cdna3.f16 --wave dot.fst" in page


def test_example_builds_against_the_package(prefix, tmp_path):
    assert run_example_built_by_cmake(prefix, tmp_path) == EXAMPLE_OUTPUT


def test_deb_requires_only_what_the_program_links(deb):
    def packages(field):
        return set(re.sub(r"\(.*?\)|,", "", run("dpkg-deb", "--field", deb, field)).split())

    assert packages("Depends") == {"libc6", "libcsv3", "libgomp1", "libjansson4", "libpopt0"}
    assert packages("Recommends") >= {"verilator", "g++", "llvm-22", "libopenmpi3", "libsystemc"}


def test_example_builds_through_fetch_content(tmp_path):
    build(EXAMPLE, tmp_path, f"-DFETCH_FROM={ROOT.as_uri()}")
    assert run(tmp_path / "example") == EXAMPLE_OUTPUT
    assert not (only(tmp_path, "mfmasim-build") / "sim").exists(), "more than the library was built"
