"""Runs a planner's function on one request, and checks what it gives. The tick never does this."""

import json
import os
import pickle
import reprlib
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from lami_bt.child import Parent
from lami_bt.diagnostics import log_to_stderr
from lami_bt.errors import BadFile, LamiError
from lami_bt.files.scripts import blame, last_line, run_script
from lami_bt.planning.conversation import Call
from lami_bt.planning.kind import PlannerKind
from lami_bt.planning.llm.assembly import MAX_CALLS, MAX_CHARACTERS
from lami_bt.planning.llm.tool_calls import make_call, whole_characters
from lami_bt.system import interrupt_main_thread

_EXAMPLE = 'as in Call("stop", {"reason": "Done."})'


@dataclass(frozen=True)
class Began:
    """The function is about to run, and can be interrupted."""


@dataclass(frozen=True)
class Done:
    text: str = ""
    error: BadFile | None = None
    traceback: str = ""
    line: int | None = None  # where it was interrupted


@dataclass(frozen=True)
class Interrupt:
    """Asks the planner's process to end the function."""


class Interrupted(BaseException):
    """As with Ctrl-C, `except Exception` lets it pass."""


class Interruption:
    """Ends the function where it stands, but never our own code around it."""

    def __init__(self) -> None:
        self.wanted = self._allowed = False

    def on_signal(self, *_: object) -> None:
        if self.wanted and self._allowed:  # A Ctrl-C in the terminal is not for the function.
            self._allowed = False
            raise Interrupted

    @contextmanager
    def allowed(self) -> Iterator[None]:
        self._allowed = True
        try:
            if self.wanted:
                raise Interrupted
            yield
        finally:
            self._allowed = False


def answer(
    kind: PlannerKind, request: bytes, send: Callable[[object], None], interruption: Interruption
) -> None:
    """Sends Began, each call, and Done."""
    assert kind.path
    path, texts, pieces = kind.path, list[str](), None
    send(Began())
    try:
        given = pickle.loads(request)
        with interruption.allowed():
            pieces = _pieces(kind(given))
        for piece in _checked(pieces, interruption):
            texts.append(piece) if isinstance(piece, str) else send(piece)
        done = Done(whole_characters("".join(texts)))
    except BaseException as error:
        paused = getattr(pieces, "gi_frame", None)
        stood = paused.f_lineno if paused and paused.f_code.co_filename == str(path) else None
        line = last_line(path, error) or stood or kind.line
        if isinstance(error, Interrupted):
            done = Done(line=line)
        else:
            mistake = BadFile(path, blame(path, error).message[:1000], line)
            done = Done(error=mistake, traceback=traceback.format_exc())
    send(done)


def _pieces(returned: object) -> Iterator[object]:
    if isinstance(returned, Iterator | list | tuple):
        return iter(returned)
    return iter(() if returned is None else [returned])


def _checked(pieces: Iterator[object], interruption: Interruption) -> Iterator[Call | str]:
    """Within the limits of a model's reply."""
    calls = characters = 0
    for given in _each(pieces, interruption):
        piece = given if isinstance(given, str) else _call(given)
        calls += isinstance(piece, Call)
        characters += len(str(piece))
        if calls > MAX_CALLS or characters > MAX_CHARACTERS:
            limit = f"{MAX_CALLS} calls" if calls > MAX_CALLS else f"{MAX_CHARACTERS:,} characters"
            raise LamiError(f"The reply went on past {limit}. Return, and it is asked again.")
        if piece:
            yield piece


def _each(pieces: Iterator[object], interruption: Interruption) -> Generator[object, None, None]:
    """What a generator returns counts too."""
    while True:
        try:
            with interruption.allowed():
                piece = next(pieces)
        except StopIteration as end:
            yield from () if end.value is None else _each(_pieces(end.value), interruption)
            return
        yield piece


def _call(given: object) -> Call:
    if not isinstance(given, Call) or not isinstance(given.name, str):
        raise LamiError(f"A planner gives text or a Call, {_EXAMPLE}; not {reprlib.repr(given)}.")
    try:
        call = make_call(given.name, json.dumps(given.arguments, default=_plain), str(given.id))
    except (TypeError, ValueError, RecursionError):
        call = None
    if call is None or call.problem:
        raise LamiError(
            f"The arguments of {given.name} must be a dict of text, numbers and lists, {_EXAMPLE}; "
            f"not {reprlib.repr(given.arguments)}."
        )
    return call


def _plain(value: Any) -> Any:
    """NumPy's numbers, and mappings that are no dict."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return {**value}


def serve(parent: Parent) -> None:
    """The planner's process. It gets a kind to load, a request, or False at the end of a run."""
    log_to_stderr(verbose=False)
    interruption, names, kind = Interruption(), dict[str, Any](), None
    signal.signal(signal.SIGINT, interruption.on_signal)
    folder, tasks = Path.cwd(), SimpleQueue[Any]()
    threading.Thread(target=_relay, args=(parent, tasks.put, interruption), daemon=True).start()
    while (message := tasks.get()) is not None:
        if isinstance(message, bytes):
            assert kind
            interruption.wanted = False
            answer(kind, message, parent.send, interruption)
            continue
        names.clear()  # This closes the files that it has left open.
        os.chdir(folder)
        try:
            names, kind = _load(message) if message else ({}, None)
            parent.send(Done())
        except BadFile as error:
            parent.send(Done(error=error, traceback=traceback.format_exc()))
    names.clear()


def _relay(parent: Parent, put: Callable[[object], None], interruption: Interruption) -> None:
    """Listens for an Interrupt while the function has the main thread."""
    while (message := parent.next()) is not None:
        if isinstance(message, Interrupt):
            interruption.wanted = True
            interrupt_main_thread()
        else:
            put(message)
    put(None)


def _load(wanted: PlannerKind) -> tuple[dict[str, Any], PlannerKind]:
    assert wanted.path
    if (folder := str(wanted.path.parent.resolve())) not in sys.path:
        sys.path.append(folder)  # last, so that a planner named random hides no library
    names = run_script(wanted.path)
    kind = names.get(wanted.name)
    if not isinstance(kind, PlannerKind) or kind.factory:
        fix = "Take `planner` from lami_bt, and write it above any other decorator."
        raise BadFile(wanted.path, f"{wanted.name} is no planner. {fix}", wanted.line)
    return names, PlannerKind(wanted.name, kind.function, wanted.path, wanted.line)
