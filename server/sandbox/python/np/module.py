"""Puts `np` together: a one-dimensional subset of numpy, since npm has no numpy for Pyodide."""

import math
from types import ModuleType

from . import building, dtypes, ordering, reducing, testing
from .array import missing, ndarray

_FUNCTIONS = {name: getattr(part, name) for part in (building, reducing, ordering) for name in part.__all__}
_METHODS = (
    *("all", "any", "argmax", "argmin", "argsort", "clip", "cumsum", "max", "mean", "min", "nonzero", "round"),
    *("searchsorted", "std", "sum", "var"),
)


def _sort_in_place(self: ndarray) -> None:
    self._data[:] = ordering.sort(self)._data


for _name in _METHODS:
    setattr(ndarray, _name, _FUNCTIONS[_name])
ndarray.sort = _sort_in_place


class _Subset(ModuleType):
    def __getattr__(self, name: str) -> object:
        raise missing("np", name, vars(self))


def make_numpy() -> ModuleType:
    module, checks = _Subset("numpy"), ModuleType("numpy.testing")
    vars(checks).update({name: getattr(testing, name) for name in testing.__all__})
    vars(module).update(
        _FUNCTIONS,
        **{each.name: each for each in (dtypes.BOOL, *dtypes.NUMERIC)},
        bool_=dtypes.BOOL,
        object_=dtypes.OBJECT,
        dtype=dtypes.dtype,
        ndarray=ndarray,
        testing=checks,
        nan=math.nan,
        inf=math.inf,
        pi=math.pi,
    )
    return module
