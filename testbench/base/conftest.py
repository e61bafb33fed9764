"""Fixtures for the tests that take something away from the program: room, time or its cache."""

import os
import resource
import signal
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def capped(mfmasim):
    """Runs the program under resource limits, as in capped({RLIMIT_CPU: 1}, "units")."""
    llvm_openmp = b"libomp.so" in subprocess.check_output(["objdump", "-p", mfmasim.path])

    def run(limits, *arguments, **options):
        if llvm_openmp and limits.get(resource.RLIMIT_FSIZE, 1024) < 1024:
            pytest.skip("LLVM's OpenMP cannot start under a cap of less than 1 KiB on files")

        def restrict():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)  # so a write fails, as on a full disk
            for kind, most in {resource.RLIMIT_CORE: 0, **limits}.items():
                resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))

        return mfmasim(*arguments, preexec_fn=restrict, **options)

    return run


@pytest.fixture(scope="session")
def usual_cache(mfmasim):
    """The cache of all the tests, once it holds Verilator's runtime. Not to be damaged."""
    assert mfmasim("cosim", "cdna3.f16", "--count", 1).returncode == 0
    home = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(os.environ.get("MFMASIM_CACHE") or Path(home) / "mfmasim").resolve()


@pytest.fixture(scope="session")
def new_cache(usual_cache, tmp_path_factory):
    """Makes a cache with an odd name, and links to the runtime in place of a slow build."""

    def make():
        cache = tmp_path_factory.mktemp("home") / "it's a $cache"
        cache.mkdir()
        for entry in [*usual_cache.glob("*.o"), *usual_cache.glob("*.gch")]:
            for name in (entry.name, f"{entry.name}.sum"):
                (cache / name).symlink_to(usual_cache / name)
        return cache

    return make
