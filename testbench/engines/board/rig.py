"""A simulated board, the cable to it, and the protocol as docs/board.md gives it."""

import os
import select
import struct
import subprocess
import threading
import tty
import zlib
from pathlib import Path
from typing import Callable, Optional

HERE = Path(__file__).resolve().parent

# No port of it is a whole number of bytes.
TINY = (
    "cdna3.f16,a=ieee-e3m2,b=ieee-e3m2,out=ieee-e5m4,block=2,"
    "align_bits=5,sum_bits=7,c_bits=5,norm_bits=7"
)
IDENTIFY, BLOCK, IDENTITY, RESULT, HANG, EXTRA = 0x01, 0x02, 0x81, 0x82, 0x83, 0x84

Damage = Callable[[bytes], bytes]


def run(folder: Path, *command: object) -> str:
    result = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def verilate(folder: Path, *arguments: object, optimise: str) -> Path:
    """Builds mfma_hx8k into the filter of uart_pins.cpp."""
    options = "--cc --exe --build --top-module mfma_hx8k --prefix Vboard".split()
    make = f"OPT_FAST={optimise} OPT_GLOBAL=-O0 VM_PARALLEL_BUILDS=0"
    run(folder, "verilator", *options, "-MAKEFLAGS", make, *arguments, HERE / "uart_pins.cpp")
    return folder / "obj_dir" / "Vboard"


def encode(kind: int, sequence: int, payload: bytes = b"") -> bytes:
    body = struct.pack("<BI", kind, sequence) + payload
    body += struct.pack("<I", zlib.crc32(body))
    return b"\x7e" + body.replace(b"\x7d", b"\x7d\x5d").replace(b"\x7e", b"\x7d\x5e") + b"\x7e"


def decode(wire: bytes) -> list[tuple[int, int, bytes]]:
    """The kind, sequence number and payload of each frame. None may be damaged."""
    frames = []
    for escaped in filter(None, wire.split(b"\x7e")):
        body = escaped.replace(b"\x7d\x5e", b"\x7e").replace(b"\x7d\x5d", b"\x7d")
        assert body[-4:] == struct.pack("<I", zlib.crc32(body[:-4]))
        frames.append((body[0], int.from_bytes(body[1:5], "little"), body[5:-4]))
    return frames


def converse(board: list[str], wire: bytes) -> list[tuple[int, int, bytes]]:
    """The replies of a fresh board to these bytes, sent without a pause."""
    return decode(subprocess.run(board, input=wire, stdout=subprocess.PIPE, check=True).stdout)


class Cable:
    """A pseudo-terminal, `device`, with a running board at its far end."""

    def __init__(
        self,
        board: list[str],
        to_board: Damage = bytes,
        to_host: Damage = bytes,
        unplug_after: Optional[int] = None,
    ) -> None:
        self.to_board, self.to_host, self.unplug_after = to_board, to_host, unplug_after
        self.far, self.near = os.openpty()
        tty.setraw(self.near)
        self.device = os.ttyname(self.near)
        self.board = subprocess.Popen(board, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.sent = 0  # bytes, by the host
        self.plugged = True
        self.thread = threading.Thread(target=self.carry)

    def carry(self) -> None:
        assert self.board.stdin and self.board.stdout
        rx, tx = self.board.stdin.fileno(), self.board.stdout.fileno()
        while self.plugged and (self.unplug_after is None or self.sent < self.unplug_after):
            ready, _, _ = select.select([self.far, tx], [], [], 0.05)
            if self.far in ready:
                data = os.read(self.far, 4096)
                self.sent += len(data)
                os.write(rx, self.to_board(data))
            if tx in ready:
                os.write(self.far, self.to_host(os.read(tx, 4096)))
        os.close(self.far)

    def __enter__(self) -> "Cable":
        self.thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.plugged = False
        self.thread.join()
        os.close(self.near)
        self.board.kill()
        self.board.communicate()
