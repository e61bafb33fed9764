"""The two compilers of a kernel: the host's, with mfmasim-hip, and clang for a real AMD GPU."""

import os
import subprocess
from pathlib import Path

import pytest


def output_of(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    if result.returncode:
        pytest.fail(result.stderr[:2000], pytrace=False)
    return result.stdout


@pytest.fixture(scope="session")
def for_host(mfmasim, tmp_path_factory):
    """Builds a source file, and returns a function that runs it on a device."""

    def build(source, *options, compiler="clang++", found_in=mfmasim.path.parent):
        where = {**os.environ, "PKG_CONFIG_PATH": str(found_in)}
        flags = output_of("pkg-config", "--cflags", "--libs", "mfmasim-hip", env=where).split()
        program = tmp_path_factory.mktemp("host") / "program"
        output_of(
            compiler, "-Wall", "-Werror", *options, "-x", "c++", source, *flags, "-o", program
        )

        def run(device, *arguments, stdin=b""):
            return subprocess.run(
                [program, *map(str, arguments)],
                input=stdin,
                env={**os.environ, "MFMASIM_DEVICE": device},
                capture_output=True,
                timeout=120,
            )

        run.path = program
        return run

    return build


@pytest.fixture(scope="session")
def for_amd():
    """Returns the assembly of a source file's device code."""

    def build(source, target, *options):
        return output_of(
            *"clang++-22 -x hip --cuda-device-only -nogpuinc -nogpulib -O2 -S -o -".split(),
            f"--offload-arch={target}",
            f"-I{Path(__file__).parent / 'device'}",
            *options,
            source,
        )

    return build
