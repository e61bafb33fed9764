"""What the tests of installations and packages share."""

import os
import re
import subprocess
from pathlib import Path

EXAMPLE = Path(__file__).with_name("example")
EXAMPLE_OUTPUT = "cdna3.f16 -0.25\n"


def run(*command: str | Path, cwd: Path | None = None, **env: str | Path) -> str:
    variables = {**os.environ, **{name: str(value) for name, value in env.items()}}
    done = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def only(folder: Path, name: str) -> Path:
    (path,) = folder.rglob(name)
    return path


def build(source: Path, folder: Path, *options: str, target: str = "all") -> None:
    run("cmake", "-S", source, "-B", folder, *options)
    run("cmake", "--build", folder, "--target", target, "--parallel", str(os.cpu_count()))


def run_example_built_by_cmake(prefix: Path, folder: Path) -> str:
    build(EXAMPLE, folder, f"-DCMAKE_PREFIX_PATH={prefix}")
    return run(folder / "example")


def libraries_needed(binary: Path) -> set[str]:
    return set(re.findall(r"NEEDED +([^.]+)", run("objdump", "-p", binary)))


def assert_passed(output: str) -> None:
    assert re.search(r"\n[1-9]\d+ passed, 0 failed\n$", output), output
