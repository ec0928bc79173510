"""Scopes and signals, fetched from the engine one scope at a time."""

from functools import cached_property

from .loading import Dump
from .signals import Signal, signal_of


class Scope:
    def __init__(self, dump: Dump, index: int = 0, name: str = "", parent_scope: Scope | None = None) -> None:
        self._dump = dump
        self._index = index
        self.name = name
        self.parent_scope = parent_scope

    def __repr__(self) -> str:
        return f"Scope({self.full_name()!r})"

    def full_name(self, root: Scope | None = None) -> str:
        """The dotted path from the top, or from `root`."""
        return (
            self.name
            if self.parent_scope is None or self is root
            else join(self.parent_scope.full_name(root), self.name)
        )

    @cached_property
    def signal_list(self) -> list[Signal]:
        path = self.full_name()
        listed = self._dump.call("listSignals", scope=self._index)
        return [Signal(full_name=join(path, each["name"]), **each) for each in listed]

    @cached_property
    def child_scope_list(self) -> list[Scope]:
        return [
            Scope(self._dump, index, name, self) for name, index in self._dump.call("listScopes", scope=self._index)
        ]

    def _find_signal(self, name: str) -> Signal | None:
        """Also finds a selection of bits, and a bus that was dumped in pieces."""
        path = self.full_name()
        found = self._dump.call("findSignal", path=join(path, name))
        return found and signal_of(found | {"scope": path})


def join(path: str, name: str) -> str:
    return f"{path}.{name}" if path and name else path or name
