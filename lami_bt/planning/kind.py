"""How a planner is declared: the decorator, and what it notes about one."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, overload

from lami_bt.errors import LamiError


@dataclass(frozen=True)
class PlannerKind:
    """The defaults are those of a function that answers a request."""

    name: str
    function: Callable[..., Any] | None = None  # None if it is left to the process that runs it
    path: Path | None = None
    line: int | None = None
    # The function takes the profile instead, and gives a context in which planners are made.
    factory: bool = False
    chat_model: Literal["no", "optional", "required"] = "no"  # behind the settings' endpoint
    guided: bool = True  # It is given the guidance and the brief.
    english_only: bool = False
    operator: bool = False  # A person decides, in the console.
    prompts: tuple[str, ...] = ("examples", "cases")  # the files that it reads, for the record
    hint: str = ""  # what is announced with it, while it has no chat model

    def __call__(self, *arguments: Any) -> Any:
        assert self.function
        return self.function(*arguments)


@overload
def planner(function: Callable[..., Any], /) -> PlannerKind: ...
@overload
def planner(**needs: Any) -> Callable[[Callable[..., Any]], PlannerKind]: ...
def planner(function: Callable[..., Any] | None = None, /, **needs: Any) -> Any:
    """Make a function a planner, under its own name. It takes a PlannerRequest.

    It yields or returns Calls, which start as they come, and text, which is its reasoning and is
    never spoken. Unless it has called `stop`, it is asked again with the results. `needs` are
    for the built-in planners.
    """

    def declare(function: Callable[..., Any]) -> PlannerKind:
        if not inspect.isfunction(function):
            raise LamiError("Write @planner above a function. Its name is the planner's.")
        name, code = function.__name__, inspect.unwrap(function).__code__
        if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
            raise LamiError(f"Define {name} without async. It may wait, also in asyncio.run().")
        try:
            inspect.signature(function).bind(None)
        except TypeError:
            raise LamiError(f"A planner takes one argument: def {name}(request).") from None
        return PlannerKind(name, function, Path(code.co_filename), code.co_firstlineno, **needs)

    return declare if function is None else declare(function)
