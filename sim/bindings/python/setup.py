"""Builds libmfmasim from the checkout around this folder, and puts it in the package."""

# setuptools has no type annotations.
# mypy: disable-error-code="import, misc"

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parents[3]


class BuildLibrary(build_ext):
    def get_ext_filename(self, name: str) -> str:
        return os.path.join(*name.split(".")) + ".so"

    def build_extension(self, extension: Extension) -> None:
        if not shutil.which("cmake"):
            raise SystemExit("cmake is not installed or not on PATH; install the package cmake")
        folder, jobs = self.build_temp, str(os.cpu_count() or 1)
        subprocess.check_call(["cmake", "-S", ROOT, "-B", folder, "-DMFMASIM_PROGRAM=OFF"])
        subprocess.check_call(["cmake", "--build", folder, "--parallel", jobs])
        target = Path(self.get_ext_fullpath(extension.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(Path(folder, "cmodel", "libmfmasim.so"), target)


header = (ROOT / "cmodel" / "include" / "mfmasim.h").read_text()

with tempfile.TemporaryDirectory() as scratch:  # so that nothing is left in the checkout
    setup(
        version=re.findall(r'define MFMASIM_VERSION "(.*)"', header)[0],
        ext_modules=[Extension("mfmasim.libmfmasim", [])],
        cmdclass={"build_ext": BuildLibrary},
        options={"build": {"build_base": scratch}, "egg_info": {"egg_base": scratch}},
    )
