"""The bundled libmfmasim, and the parts of <mfmasim.h> that the package calls."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_ssize_t
from ctypes import c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

A, B, C = range(3)
OK, INVALID, NO_MEMORY = range(3)


class Matrix(ctypes.Structure):
    _fields_ = [("data", c_void_p), ("row_stride", c_ssize_t), ("col_stride", c_ssize_t)]


_library = ctypes.CDLL(str(Path(__file__).with_name("libmfmasim.so")))


def _declare(name: str, result: Any, *arguments: Any) -> Any:
    function = _library[f"mfmasim_{name}"]
    function.restype, function.argtypes = result, arguments
    return function


version = _declare("version", c_char_p)
preset_name = _declare("preset_name", c_char_p, c_size_t)
unit_create = _declare("unit_create", c_int, c_char_p, POINTER(c_void_p), c_char_p, c_size_t)
unit_destroy = _declare("unit_destroy", None, c_void_p)
unit_bits = _declare("unit_bits", c_uint32, c_void_p, c_int)
encode = _declare("encode", c_uint64, c_void_p, c_int, c_double)
gemm = _declare("gemm", c_int, c_void_p, *[c_size_t] * 3, *[POINTER(Matrix)] * 4, c_uint32)


def check(status: int, message: str) -> None:
    if status == NO_MEMORY:
        raise MemoryError("libmfmasim ran out of memory")
    if status != OK:
        raise ValueError(message)


@contextmanager
def open_unit(name: str) -> Iterator[c_void_p]:
    if not isinstance(name, str):
        raise TypeError(f"a unit is a name such as 'cdna3.f16', not {type(name).__name__}")
    if "\0" in name:
        raise ValueError(f"unknown unit {name!r}")
    unit, message = c_void_p(), ctypes.create_string_buffer(1024)
    status = unit_create(name.encode(), unit, message, len(message))
    check(status, message.value.decode(errors="replace"))
    try:
        yield unit
    finally:
        unit_destroy(unit)
