"""`np.testing`, as far as checking scripts use it."""

from .array import ArrayLike, asarray, is_scalar, ndarray
from .building import isclose

__all__ = ["assert_allclose", "assert_array_equal"]


def assert_array_equal(actual: ArrayLike, desired: ArrayLike, err_msg: str = "") -> None:
    first, second = _sides(actual, desired, err_msg)
    _check((first == second) | ((first != first) & (second != second)), first, second, err_msg)


def assert_allclose(
    actual: ArrayLike, desired: ArrayLike, rtol: float = 1e-7, atol: float = 0, err_msg: str = ""
) -> None:
    first, second = _sides(actual, desired, err_msg)
    _check(isclose(first, second, rtol, atol, equal_nan=True), first, second, err_msg)


def _sides(actual: ArrayLike, desired: ArrayLike, note: str) -> tuple[ndarray, ndarray]:
    first, second = asarray(actual), asarray(desired)
    if len(first) != len(second) and not (is_scalar(actual) or is_scalar(desired)):
        raise AssertionError(f"the arrays have {len(first)} and {len(second)} elements {note}".rstrip())
    return first, second


def _check(agrees: ndarray, actual: ndarray, desired: ndarray, note: str) -> None:
    if not all(agrees):
        at = agrees.tolist().index(False)
        raise AssertionError(f"the arrays differ, first at index {at}: {actual} and {desired} {note}".rstrip())
