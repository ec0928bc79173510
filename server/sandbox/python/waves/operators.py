"""The width and value of each operator's result."""

from collections.abc import Iterable
from typing import NamedTuple

from ..np.array import asarray, combine, make, ndarray
from ..np.dtypes import FLOAT64, INT64, OBJECT, UINT64, DType, Scalar, infer
from ..np.kernels import BITWISE, COMPARISONS, SHIFTS

_MACHINE_WIDTH = 64
_WIDEST = 1 << 24


class Operand(NamedTuple):
    """A waveform's values or a constant. Reals and strings have no width."""

    value: ndarray | Scalar
    width: int | None
    signed: bool


def storage_for(width: int, signed: bool) -> DType:
    return OBJECT if width > _MACHINE_WIDTH else INT64 if signed else UINT64


def constant(value: Scalar | None, signed: bool) -> Operand:
    if not isinstance(value, int):
        return Operand(value, None, signed)
    return Operand(int(value), value.bit_length(), signed or value < 0)


def operate(name: str, left: Operand, right: Operand) -> Operand:
    if name in COMPARISONS:
        return Operand(combine(name, left.value, right.value), 1, False)
    signed = left.signed or right.signed
    if name == "truediv":
        return Operand(combine(name, _stored(left, FLOAT64), _stored(right, FLOAT64)), None, signed)
    if left.width is None or right.width is None:
        return Operand(combine(name, left.value, right.value), None, signed)
    if name in BITWISE and isinstance(right.value, int) and not left.signed and right.value < 0:
        return operate(name, left, constant(right.value & ((1 << left.width) - 1), False))
    width = _result_width(name, left, right)
    if width > _WIDEST:
        raise ValueError(f"the result would be {width} bits wide; select fewer bits of the right operand")
    # A sign that only one side has takes a bit of its own.
    widest = max(width, left.width, right.width) + (left.signed != right.signed)
    dtype = storage_for(widest, signed)
    value = _combine_integers(name, _stored(left, dtype), _stored(right, dtype), dtype)
    if name == "sub" and dtype is OBJECT and not signed:
        value &= (1 << width) - 1
    return Operand(value, width, signed)


def _combine_integers(name: str, left: ndarray | int, right: ndarray | int, dtype: DType) -> ndarray:
    if dtype is OBJECT and name in ("floordiv", "mod"):
        # Dividing by zero gives 0, as it does up to 64 bits.
        divisor = asarray(right, OBJECT)
        return combine(name, left, divisor + (divisor == 0)) * (divisor != 0)
    return combine(name, left, right)


def _stored(operand: Operand, dtype: DType) -> ndarray | Scalar:
    return asarray(operand.value, dtype) if isinstance(operand.value, ndarray) else operand.value


def _result_width(name: str, left: Operand, right: Operand) -> int:
    if name in SHIFTS or name == "pow":
        counts = asarray(right.value)
        if len(counts) and counts.min() < 0:
            raise ValueError("a shift or a power needs a count that is not negative")
        most = counts.max() if len(counts) else 0
        if name == "rshift":
            return max(1, left.width - (most if isinstance(right.value, int) else 0))
        return max(1, left.width + most) if name == "lshift" else max(_MACHINE_WIDTH, left.width * most)
    if name in ("floordiv", "mod"):
        return max(1, left.width)
    return left.width + right.width if name == "mul" else max(left.width, right.width) + (name == "add")


def array_of(values: Iterable[object], width: int | None = None) -> ndarray:
    """Unlike `np.array`, it never rounds a large integer, and it keeps lists as elements."""
    items = list(values)
    types = set(map(type, items))
    if width is None and (types <= {int, bool} or types == {str} or types <= {int, bool, float}):
        dtype = infer(items)
        if dtype.kind != "f" or float in types or not items:
            return make(items, dtype)
    return make(items, OBJECT)
