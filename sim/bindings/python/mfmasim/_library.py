"""The bundled libmfmasim, and the parts of <mfmasim.h> that the package calls."""

import ctypes
from ctypes import (
    POINTER,
    c_char_p,
    c_int,
    c_int32,
    c_size_t,
    c_ssize_t,
    c_uint32,
    c_void_p,
)
from pathlib import Path
from typing import Any

A, B, C = range(3)
OK, INVALID, NO_MEMORY = range(3)
BITS, EXPONENT_BITS, FRACTION_BITS, IGNORED_BITS = range(4)
THREADS, SPLIT_K, PROMOTE, C_LAST, FIRST_ROW = range(5)
ROUNDINGS = "rne", "rna", "rz", "rd", "ru", "ro"
E8M0, F32 = range(2)


class Matrix(ctypes.Structure):
    _fields_ = [
        ("data", c_void_p),
        ("row_stride", c_ssize_t),
        ("col_stride", c_ssize_t),
    ]


class Changes(ctypes.Structure):
    _fields_ = [(name, ctypes.c_uint64) for name in ("rounded", "overflowed", "vanished")]


_library = ctypes.CDLL(str(Path(__file__).with_name("libmfmasim.so")))


def _declare(name: str, result: Any, *arguments: Any) -> Any:
    function = _library[f"mfmasim_{name}"]
    function.restype, function.argtypes = result, arguments
    return function


version = _declare("version", c_char_p)
preset_name = _declare("preset_name", c_char_p, c_size_t)
unit_format = _declare("unit_format", c_void_p, c_void_p, c_int)
format_name = _declare("format_name", c_char_p, c_void_p)
format_field = _declare("format_field", c_int32, c_void_p, c_int)
convert = _declare("convert", c_int, *[c_void_p] * 4, c_size_t, c_int, c_void_p)
scale_block = _declare("unit_scale_block", c_uint32, c_void_p)
quantise = _declare(
    "quantise", c_int, *[c_void_p] * 5, c_size_t, c_size_t, c_uint32, c_int, c_void_p
)
unit_name = _declare("unit_name", c_char_p, c_void_p)
plan_sum_format = _declare("plan_sum_format", c_void_p, c_void_p)
_MESSAGE = c_char_p, c_size_t
_MATRIX = POINTER(Matrix)
plan_set = _declare("plan_set", c_int, c_void_p, c_int, ctypes.c_uint64, *_MESSAGE)
plan_scale = _declare(
    "plan_scale", c_int, c_void_p, c_int, c_int, _MATRIX, c_size_t, c_size_t, *_MESSAGE
)
plan_run = _declare(
    "plan_run", c_int, c_void_p, *[c_size_t] * 3, *[_MATRIX] * 4, c_void_p, *_MESSAGE
)


def rounding(option: str, name: str | None) -> int:
    if name not in (None, *ROUNDINGS):
        raise ValueError(f"{option} must be one of {', '.join(ROUNDINGS)}, not {name!r}")
    return ROUNDINGS.index(name or "rne")


def check(status: int, message: str) -> None:
    if status == NO_MEMORY:
        raise MemoryError("libmfmasim ran out of memory")
    if status != OK:
        raise ValueError(message)


class Handle(c_void_p):
    """A unit or a format, by its name. It is destroyed with this object."""

    def __init__(self, kind: str, name: str) -> None:
        self._destroy = _declare(f"{kind}_destroy", None, c_void_p)
        if not isinstance(name, str):
            raise TypeError(f"a {kind} is a name, not {type(name).__name__}")
        if "\0" in name:
            raise ValueError(f"unknown {kind} {name!r}")
        create = _declare(f"{kind}_create", c_int, c_char_p, c_void_p, c_char_p, c_size_t)
        message = ctypes.create_string_buffer(1024)
        status = create(name.encode(), ctypes.byref(self), message, len(message))
        check(status, message.value.decode(errors="replace"))

    def __del__(self) -> None:
        self._destroy(self)


class Plan(c_void_p):
    """How a kernel builds a product out of a unit's. It is destroyed with this object."""

    def __init__(self, unit: Handle) -> None:
        self._destroy = _declare("plan_destroy", None, c_void_p)
        check(
            _declare("plan_create", c_int, c_void_p, c_void_p)(unit, ctypes.byref(self)),
            "",
        )

    def call(self, function: Any, *arguments: Any) -> None:
        message = ctypes.create_string_buffer(1024)
        status = function(self, *arguments, message, len(message))
        check(status, message.value.decode(errors="replace"))

    def __del__(self) -> None:
        self._destroy(self)
