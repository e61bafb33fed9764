"""Prints, as JSON, the least CPU time of a bf16 product under `emulate` and by the bare C call."""

import ctypes
import json
import time
from collections.abc import Callable

import mfmasim
import torch
from mfmasim import _library

SIZE, ROUNDS = 1024, 7


def cpu_seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def main() -> None:
    torch.manual_seed(0)
    a, b = torch.randn(2, SIZE, SIZE).bfloat16()
    d = torch.empty(SIZE, SIZE)
    unit = _library.Handle("unit", "mi300x.bf16")
    x, y, z = (ctypes.byref(_library.Matrix(side.data_ptr(), SIZE, 1)) for side in (a, b, d))
    sizes = [ctypes.c_size_t(SIZE)] * 3

    def library() -> None:
        _library._library.mfmasim_gemm(unit, *sizes, x, y, None, z, 0)

    def emulate() -> torch.Tensor:
        with mfmasim.emulate("mi300x"):
            return a @ b

    rounds = [(cpu_seconds(library), cpu_seconds(emulate)) for _ in range(ROUNDS)]
    assert torch.equal(emulate(), d.bfloat16())
    print(json.dumps(dict(zip(("library", "emulate"), map(min, zip(*rounds))))))


if __name__ == "__main__":
    main()
