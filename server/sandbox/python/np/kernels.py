"""Operators on single elements, for the cases in which numpy gives a value and Python raises."""

import math
import operator
from collections.abc import Callable

from .dtypes import DType

type Kernel = Callable[[object, object], object]

COMPARISONS: dict[str, Kernel] = {name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")}
BITWISE: dict[str, Kernel] = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
SHIFTS: dict[str, Kernel] = {"lshift": operator.lshift, "rshift": operator.rshift}
ARITHMETIC: dict[str, Kernel] = {
    name: getattr(operator, name) for name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")
}
PLAIN: dict[str, Kernel] = COMPARISONS | BITWISE | SHIFTS | ARITHMETIC


def kernel_for(name: str, dtype: DType, divides_by_zero: bool) -> Kernel:
    """Python's own operator wherever it agrees with numpy, since that runs without leaving C."""
    if dtype.kind == "b":
        return {"add": operator.or_, "mul": operator.and_}.get(name, PLAIN[name])
    if dtype.is_integer:
        careful = {
            "pow": lambda base, exponent: _integer_power(base, exponent, dtype.bits),
            "lshift": lambda value, count: value << count if 0 <= count < dtype.bits else 0,
            "rshift": lambda value, count: value >> (count if count >= 0 else dtype.bits),
        }
        if divides_by_zero:
            return lambda dividend, divisor: PLAIN[name](dividend, divisor) if divisor else 0
        return careful.get(name, PLAIN[name])
    if dtype.kind == "f" and divides_by_zero:
        return lambda dividend, divisor: (
            PLAIN[name](dividend, divisor) if divisor else _by_zero(name, dividend, divisor)
        )
    return _real_power if dtype.kind == "f" and name == "pow" else PLAIN[name]


def _integer_power(base: int, exponent: int, bits: int) -> int:
    if exponent < 0:
        raise ValueError("an integer cannot be raised to a negative power; use astype(float)")
    return pow(base, exponent, 1 << bits)


def _by_zero(name: str, dividend: float, zero: float) -> float:
    return math.nan if name == "mod" else dividend * math.copysign(math.inf, zero)


def _real_power(base: float, exponent: float) -> float:
    try:
        return math.pow(base, exponent)
    except OverflowError, ValueError:
        if base < 0 and exponent % 1:
            return math.nan
        return math.copysign(math.inf, base) if exponent % 2 == 1 else math.inf
