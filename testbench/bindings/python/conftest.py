import importlib
import sys

import pytest


@pytest.fixture(scope="session")
def imported_from():
    """Yields the package that a folder holds, and then forgets it."""

    def run(folder):
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(folder)
            yield importlib.import_module("mfmasim")
        for name in [name for name in sys.modules if name.split(".")[0] == "mfmasim"]:
            del sys.modules[name]

    return run


@pytest.fixture(scope="module")
def package(mfmasim, imported_from):
    """The checkout's package, over the library that was built with the program."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MFMASIM_PROGRAM", str(mfmasim.path))
        patch.setenv("PYTHONPATH", str(mfmasim.path.parent / "python"))
        yield from imported_from(mfmasim.path.parent / "python")
