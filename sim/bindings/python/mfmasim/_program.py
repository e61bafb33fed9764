"""What only the mfmasim program can do. Keywords become its options, and arrays its files."""

import json
import os
import shutil
import subprocess
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ._format import NUMPY_TYPES, Patterns, as_array, is_tensor
from ._operand import e8m0_bytes

WARNING = "mfmasim: warning: "


def _run(
    arguments: list[str],
    options: dict[str, Any],
    spell: Callable[[str, Any], list[str]],
    folder: str = "",
) -> Any:
    """`spell` gives the arguments for an option whose value is neither a flag nor text.

    The files in `folder` will not last, so the report and the messages name them without it.
    """
    program = shutil.which(os.environ.get("MFMASIM_PROGRAM", "mfmasim"))
    if not program:
        raise FileNotFoundError(
            "this needs the mfmasim program: put it on PATH, or name it in MFMASIM_PROGRAM"
        )
    command = [program, arguments[0]]
    for keyword, value in options.items():
        name = keyword.replace("_", "-")
        if isinstance(value, (str, os.PathLike)):
            command.append(f"--{name}={os.fspath(value)}")
        elif value is True:
            command.append(f"--{name}")
        elif value is not None and value is not False:
            command += spell(name, value)
    done = subprocess.run(
        [*command, "--", *arguments[1:]], input="", capture_output=True, text=True, errors="replace"
    )
    report, said = (
        text.replace(os.path.join(folder, ""), "") for text in (done.stdout, done.stderr)
    )
    lines = said.splitlines()
    for line in lines:
        if line.startswith(WARNING):
            warnings.warn(line.removeprefix(WARNING), RuntimeWarning, 4)
    if done.returncode not in (0, 1):  # 1 is a mismatch, which the report describes
        cause = "\n".join(line for line in lines if not line.startswith(WARNING))
        kind = ValueError if done.returncode == 2 else RuntimeError
        raise kind(cause.removeprefix("mfmasim: ") or f"{program} ended with {done.returncode}")
    return json.loads(report) if options.get("json") else report


class _Files:
    def __init__(self, folder: str, options: dict[str, Any]) -> None:
        self.folder, self.options = Path(folder), options

    def save(self, name: str, given: Any) -> tuple[str, str | None]:
        """The path, and the format if the file does not tell it."""
        if isinstance(given, (str, os.PathLike)):
            return os.fspath(given), None
        path = str(self.folder / f"{name}.npy")
        if not isinstance(given, Patterns):
            as_it_is = e8m0_bytes(name, given, False) if "scale" in name else None
            if self.options.get(f"{name}_format"):
                as_it_is = as_array(given)[0]
            if as_it_is is not None:
                np.save(path, np.atleast_1d(as_it_is))
                return path, None
            given = Patterns.of_numbers(name, given)
        if given.format.stored_as in NUMPY_TYPES or "scale" in name:
            np.save(path, np.atleast_1d(given.array()))
            return path, None
        np.save(path, np.atleast_1d(given.bits).view(f"V{given.bits.itemsize}"))
        return path, given.format.name

    def factors(self, a: Any, b: Any) -> list[str]:
        paths = []
        for name, given in ("a", a), ("b", b):
            path, stored = self.save(name, given)
            paths.append(path)
            if stored:
                self.options[f"{name}_format"] = stored
        return paths

    def spell(self, name: str, value: Any) -> list[str]:
        is_matrix = name in ("c", "scale-a", "scale-b") or isinstance(value, Patterns)
        if not (is_matrix or is_tensor(value) or np.ndim(value)):
            return [f"--{name}={value}"]
        path, stored = self.save(name, value)
        return [f"--{name}={path}", *([f"--{name}-format={stored}"] if stored else [])]


def gemm(unit: str, a: Patterns, b: Patterns, **options: Any) -> list[int]:
    with tempfile.TemporaryDirectory() as folder:
        d = Path(folder, "d.hex")
        files = _Files(folder, options | {"output": d, "json": True})
        report = _run(["gemm", unit, *files.factors(a, b)], files.options, files.spell, folder)
        if "mismatch" in report:
            raise RuntimeError(report["mismatch"])
        return [int(word, 16) for line in d.read_text().splitlines()[1:] for word in line.split()]


def diff(first: str, second: str, a: Any, b: Any, c: Any = None, **options: Any) -> Any:
    """The report of `mfmasim diff` on two units, as text or, with json=True, as a dict.

    Keywords are the command's options, such as observed=d. A matrix is an array or a file's name.
    """
    with tempfile.TemporaryDirectory() as folder:
        files = _Files(folder, {"c": c, **options})
        return _run(
            ["diff", first, second, *files.factors(a, b)], files.options, files.spell, folder
        )


def explain(unit: str, a: Any, b: Any, c: Any = None, **options: Any) -> Any:
    """The report of `mfmasim explain` on a dot product, as text or, with json=True, as a dict.

    Keywords are the command's options, such as vs="cdna2.f16" or bits=True.
    """

    def spell(name: str, given: Any) -> list[str]:
        values = Patterns.of_numbers(name, given).doubles()
        if values.ndim > 1:
            raise ValueError(f"explain takes vectors, but {name} has shape {values.shape}")
        if options.get("bits"):
            words = [f"{pattern:x}" for pattern in as_array(given)[0].ravel().tolist()]
        else:
            words = [value.hex() for value in values.ravel().tolist()]
        return [f"--{name}={','.join(words)}"]

    return _run(["explain", unit], {"a": a, "b": b, "c": c, **options}, spell)
