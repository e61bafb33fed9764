"""Fixtures for the tests that drive the program as a user would."""

import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from checkout import ROOT


class Program:
    def __init__(self, path):
        self.path = Path(path)

    def __call__(self, *arguments, stdin=None, env=None, **options):
        return subprocess.run(
            [self.path, *map(str, arguments)],
            input=stdin or "",
            env={**os.environ, **(env or {})},
            capture_output=True,
            text=True,
            errors="replace",
            **options,
        )

    def json(self, *arguments, status=0, **options):
        result = self(*arguments, "--json", **options)
        assert result.returncode == status, result.stderr + result.stdout
        return json.loads(result.stdout)


def pytest_configure(config):
    config.addinivalue_line("markers", "soak: too slow for CI; ./dev soak runs it")
    config.addinivalue_line("markers", "sanitize: a file that runs no RTL, and so runs under ASan")


@pytest.fixture(scope="session")
def mfmasim():
    return Program(os.environ.get("MFMASIM_PROGRAM", ROOT / "build" / "mfmasim"))


@pytest.fixture(scope="session")
def shared():
    """Other people's data, kept beside the checkout."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no test data in {folder}")
    return folder


@pytest.fixture(scope="session")
def conda():
    """Installs conda-forge's packages in the build folder, and returns a PATH that has them."""

    def install(*packages):
        folder = ROOT / "build" / "conda" / "-".join(packages)
        if not (folder / "bin").is_dir():
            if not shutil.which("micromamba"):
                pytest.skip(f"{' '.join(packages)} from conda-forge needs micromamba")
            options = "--yes --quiet --override-channels --channel conda-forge --prefix".split()
            subprocess.run(["micromamba", "create", *options, folder, *packages], check=True)
        return f"{folder / 'bin'}:{os.environ['PATH']}"

    return install


@pytest.fixture(scope="session")
def mpirun(mfmasim):
    """Runs the program as several ranks on this machine."""
    options = "--allow-run-as-root --oversubscribe --mca btl self,vader --mca pml ob1".split()

    def run(ranks, *arguments, **more):
        return Program("mpirun")(*options, "-n", ranks, mfmasim.path, *arguments, **more)

    return run


@pytest.fixture
def refused(mfmasim):
    """Runs a command that must end with status 2, and returns its message."""

    def run(*arguments, **options):
        result = mfmasim(*arguments, **options)
        assert result.returncode == 2, result.stdout + result.stderr
        return result.stderr

    return run


@pytest.fixture
def interrupted(mfmasim):
    """Presses Ctrl-C once the command has begun to write into `folder`."""

    def run(folder, *arguments):
        with subprocess.Popen(
            [mfmasim.path, *map(str, arguments)],
            stdout=subprocess.DEVNULL,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            try:
                deadline = time.monotonic() + 300
                while not any(path.stat().st_size > 200 for path in folder.iterdir()):
                    assert process.poll() is None and time.monotonic() < deadline
                    time.sleep(0.02)
                process.send_signal(signal.SIGINT)
                assert process.wait(60) == 130
            finally:
                process.kill()

    return run
