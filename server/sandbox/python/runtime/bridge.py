"""Calls into the TypeScript side of this process, as JSON with byte arrays beside it."""

import builtins
import json
from collections.abc import Callable
from typing import Protocol


class Engine(Protocol):
    """What child/engine.ts offers."""

    def call(self, operation: str, arguments: str, callback: Callable[..., object] | None) -> str: ...
    def put(self, source: bytes | bytearray) -> int: ...
    def take(self, key: int, target: bytearray) -> None: ...
    def isInterrupted(self) -> bool: ...


_engine: Engine


class Interrupted(BaseException):
    """The run was told to stop. It is no `Exception`, so that `except Exception` lets it through."""


def connect(engine: Engine) -> None:
    global _engine
    _engine = engine


def call(operation: str, callback: Callable[..., object] | None = None, /, **arguments: object) -> object:
    request = json.dumps(arguments, default=_send, allow_nan=False)
    reply = json.loads(_engine.call(operation, request, callback), object_hook=_receive)
    if "error" not in reply:
        return reply.get("value")
    if reply["type"] == "Interrupted":
        raise Interrupted
    raise getattr(builtins, reply["type"])(reply["error"])


def warn(message: str) -> None:
    """Adds to the run's warnings, once however often it is said."""
    call("warn", message=message)


def is_interrupted() -> bool:
    return _engine.isInterrupted()


def _send(value: object) -> object:
    if not isinstance(value, (bytes, bytearray)):
        if hasattr(value, "tolist"):
            return value.tolist()
        raise TypeError(f"an argument of type {type(value).__name__} cannot be passed on")
    return {"$bytes": _engine.put(value)}


def _receive(fields: dict[str, object]) -> object:
    if "$bytes" not in fields:
        return fields
    raw = bytearray(fields["length"])
    _engine.take(fields["$bytes"], raw)
    return raw
