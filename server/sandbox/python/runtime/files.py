"""`open()` for user code. The daemon checks each path against the settings, and does the reading and writing."""

import io
import os
from weakref import WeakSet

from .bridge import call

_BUFFER_BYTES = 1 << 16
_LARGEST_TRANSFER = 1 << 20
_writers: WeakSet[io.IOBase] = WeakSet()


class _HostFile(io.RawIOBase):
    _handle: int | None = None

    def __init__(self, path: str, mode: str) -> None:
        self.name = path
        self.mode = mode
        self._handle = call("openFile", path=path, mode=mode)

    def readable(self) -> bool:
        return self.mode == "r"

    def writable(self) -> bool:
        return self.mode != "r"

    def readinto(self, buffer: memoryview) -> int:
        data = call("read", handle=self._handle, length=min(len(buffer), _LARGEST_TRANSFER))
        buffer[: len(data)] = data
        return len(data)

    def write(self, data: memoryview) -> int:
        part = bytes(data[:_LARGEST_TRANSFER])
        call("write", handle=self._handle, bytes=part)
        return len(part)

    def close(self) -> None:
        handle, self._handle = self._handle, None
        super().close()
        if handle is not None:
            call("close", handle=handle)


def open_file(
    file: str | os.PathLike[str],
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
) -> io.IOBase:
    access = mode.replace("b", "", 1).replace("t", "", 1)
    if access not in ("r", "w", "a", "x"):
        raise ValueError(f"a session opens files with mode r, w, a or x, as text or with b; not {mode!r}")
    raw = _HostFile(os.fsdecode(file), access)
    buffered = (io.BufferedReader if access == "r" else io.BufferedWriter)(raw, _BUFFER_BYTES)
    opened = (
        buffered if "b" in mode else io.TextIOWrapper(buffered, encoding or "utf-8", errors, newline, buffering == 1)
    )
    if access != "r":
        _writers.add(opened)
    return opened


def flush_files() -> None:
    """A session can end at any time between runs, so nothing written is left in a buffer."""
    for writer in list(_writers):
        if not writer.closed:
            writer.flush()
