"""Tables and diagrams. They have a limit of their own, and do not count against `output_max_chars`."""

from collections import deque

MAX_PAGE_CHARS = 12_000
# In a run's output, and again in its result. More would not fit a reply.
_MAX_CHARS_PER_RUN = 16_000
_recent: deque[str] = deque(maxlen=32)


def page(text: str) -> str:
    """Remembers the text, so that it is known again within any string: printed later, or under a heading."""
    if text not in _recent:
        _recent.append(text)
    return text


class PageBudget:
    def __init__(self) -> None:
        self._left = _MAX_CHARS_PER_RUN

    def take(self, text: str) -> int:
        """The room to add for the pages that `text` holds."""
        if "\n" not in text:
            return 0
        room = min(self._left, sum(len(each) * text.count(each) for each in _recent))
        self._left -= room
        return room
