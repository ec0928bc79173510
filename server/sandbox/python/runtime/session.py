"""The namespace of a session, and the running of code in it."""

import ast
import gc
import io
import json
import linecache
import random
import signal
import sys
import traceback
from types import FrameType, ModuleType

from ..np.module import make_numpy
from ..waves.hierarchy import Scope
from ..waves.loading import load_all_pending
from ..waves.match_result import MatchResult, MatchStatus
from ..waves.pattern import Pattern, PatternError
from ..waves.reader import Reader
from ..waves.signals import Signal
from ..waves.waveform import Waveform
from . import guard, interrupting
from .bridge import Engine, Interrupted, connect
from .files import flush_files
from .pages import PageBudget
from .summary import Summariser, cut
from .tools import Code

_RUN_PREFIX = "<run "
_RESERVE_BYTES = 4 << 20
_FRAMES_AT_EACH_END = 3
_LONGEST_LINE = 200
_LONGEST_MESSAGE = 2000


class _Output(io.TextIOBase):
    """Keeps the start of what is printed, and counts the rest."""

    def __init__(self, limit: int) -> None:
        self._limit = self._usual_limit = limit
        self._kept = ""
        self._length = 0
        self._page_budget = PageBudget()

    def write(self, text: str) -> int:
        if extra := self._page_budget.take(text):
            # A table is shown with its heading and its line's end, whatever was cut before it.
            unused = max(self._limit - self._length, 0)
            if self._length > self._limit:
                self._kept = f"{cut(self._kept, self._limit, self._length)}\n"
            self._length = len(self._kept)
            self._limit = self._length + unused + min(len(text), extra + self._usual_limit) + 1
        self._kept += text[: self._limit - len(self._kept)]
        self._length += len(text)
        return len(text)

    def text(self) -> str:
        advice = "; print less, or raise limits.output_max_chars" if self._length > self._limit else ""
        return cut(self._kept, self._limit, self._length) + advice


class Session:
    def __init__(self, engine: Engine, max_chars: int, max_items: int, memory_mb: int) -> None:
        connect(engine)
        # Every session starts from the same saved memory.
        random.seed()
        self._max_chars = max_chars
        self._max_items = max_items
        self._memory_mb = memory_mb
        self._runs = 0
        self._is_running = False
        self._reserve: bytearray | None = bytearray(_RESERVE_BYTES)
        self._namespace = _fresh_namespace()
        signal.signal(signal.SIGINT, self._on_interrupt)

    def reset(self) -> None:
        self._namespace.clear()
        self._namespace = _fresh_namespace()
        gc.collect()

    def run(self, code: str) -> str:
        """The outcome as JSON."""
        output = sys.stdout = sys.stderr = _Output(self._max_chars)
        outcome = {"result": None, "error": None, "interrupted": False}
        try:
            self._is_running = True
            try:
                outcome["result"] = self._evaluate(code)
            finally:
                self._is_running = False
        except BaseException as error:
            # With memory exhausted, this makes room for the report, and for the run that deletes something.
            if isinstance(error, MemoryError):
                self._reserve = None
            outcome.update(error=self._describe(error), interrupted=isinstance(error, Interrupted))
        else:
            self._take_reserve()
        return json.dumps({**outcome, "output": output.text()})

    def _evaluate(self, code: str) -> object:
        self._runs += 1
        filename = f"{_RUN_PREFIX}{self._runs}>"
        linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
        tree = ast.parse(code, filename)
        guard.check(tree, filename)
        interrupting.add_checks(tree)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        try:
            exec(compile(tree, filename, "exec"), self._namespace)
            value = last and eval(compile(ast.Expression(last.value), filename, "eval"), self._namespace)
        finally:
            flush_files()
        load_all_pending()
        return Summariser(self._max_chars, self._max_items).summarise(value)

    def _take_reserve(self) -> None:
        try:
            self._reserve = self._reserve or bytearray(_RESERVE_BYTES)
        except MemoryError:
            self._reserve = None

    def _on_interrupt(self, _number: int, _frame: FrameType | None) -> None:
        if self._is_running:
            interrupting.stop_if_interrupted()

    def _describe(self, error: BaseException) -> str:
        """A traceback of the user's own frames. The daemon knows why a run was interrupted, and adds that."""
        report = traceback.TracebackException.from_exception(error, lookup_lines=False, compact=True)
        lines = _user_frames(report.stack)
        if isinstance(error, MemoryError) and not error.args:
            lines.append(
                f"MemoryError: the session's {self._memory_mb} MB are used up; del variables, or reset_session"
            )
        elif not isinstance(error, Interrupted):
            lines += [cut(line, _LONGEST_MESSAGE) for line in report.format_exception_only()]
        return "".join(lines).rstrip()


def _user_frames(stack: traceback.StackSummary) -> list[str]:
    frames = [
        f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}\n    {cut(frame.line, _LONGEST_LINE)}\n'
        for frame in stack
        if frame.filename.startswith(_RUN_PREFIX)
    ]
    if len(frames) > 2 * _FRAMES_AT_EACH_END + 1:
        frames[_FRAMES_AT_EACH_END:-_FRAMES_AT_EACH_END] = [
            f"  … {len(frames) - 2 * _FRAMES_AT_EACH_END} more frames\n"
        ]
    return ["Traceback (most recent call last):\n", *frames] if frames else []


def _fresh_namespace() -> dict[str, object]:
    patterns = (Pattern, PatternError, MatchStatus, MatchResult)
    classes = {each.__name__: each for each in (*patterns, Waveform, Scope, Signal)}
    # Any reader reads any format.
    waves = classes | dict.fromkeys(("open_reader", "VcdReader", "FstReader", "FsdbReader"), Reader)
    wavekit, numpy = ModuleType("wavekit"), make_numpy()
    vars(wavekit).update(waves, pattern=ModuleType("wavekit.pattern"))
    vars(wavekit.pattern).update({each.__name__: each for each in patterns})
    confined = guard.confined_builtins({"numpy": numpy, "wavekit": wavekit})
    confined[interrupting.CHECK_NAME] = interrupting.stop_if_interrupted
    return {"__name__": "__main__", "__builtins__": confined, "np": numpy, "code": Code(), **waves}
