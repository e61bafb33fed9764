"""Runs the commands that a page of the manual shows, as a reader would type them."""

import os
import re
import subprocess
import sys
from pathlib import Path

FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:.*[\\|]\n)*.*)\n", re.M)  # a final \ or | continues it
END = "\x1e"


def blocks(text: str, language: str) -> list[str]:
    return [body for name, body in FENCE.findall(text) if name == language]


def without_the_cache(output: str) -> str:
    """Where the cache lies, and what it holds already, differs from one reader to the next."""
    output = re.sub(r"^building .*\n", "", output, flags=re.M)
    return re.sub(r"gtkwave .*\.gtkw$", "gtkwave …", output, flags=re.M)


def run_session(commands: list[str], program: Path, folder: Path) -> list[tuple[str, int]]:
    """What each command prints, on either stream, and its status. All share one shell."""
    script = "set -o pipefail\n" + "".join(f"{c}\nprintf '{END}%d{END}' $?\n" for c in commands)
    path = f"{program.resolve().parent}:{Path(sys.executable).parent}:{os.environ['PATH']}"
    fields = subprocess.run(
        ["bash", "-c", script],
        cwd=folder,
        env={**os.environ, "PATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ).stdout.split(END)
    return [(without_the_cache(o), int(s)) for o, s in zip(fields[:-1:2], fields[1::2])]
