"""`code`: WaveScope's read-only tools, as methods."""

from collections.abc import Callable

from .bridge import call


class Code:
    def __getattr__(self, name: str) -> Callable[..., object]:
        if name.startswith("_"):
            raise AttributeError(name)

        def call_tool(*positional: object, **arguments: object) -> object:
            if positional:
                raise TypeError(f"code.{name} takes its arguments by name, as the tool does")
            given = {key: value for key, value in arguments.items() if value is not None}
            return call("callTool", name=name, arguments=given)

        return call_tool

    def __dir__(self) -> list[str]:
        return call("listTools")

    def __repr__(self) -> str:
        return f"<code: {', '.join(dir(self))}>"
