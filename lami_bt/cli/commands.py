"""`lami demo`, `run`, `chat` and `tree`. Each returns its exit status."""

import os
import re
import shutil
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from py_trees import display
from py_trees.behaviour import Behaviour
from typer import Argument, Option

from lami_bt.app.planners import readable_by
from lami_bt.app.profile import Profile
from lami_bt.app.session import Session
from lami_bt.cli import options
from lami_bt.cli.chat import Chat
from lami_bt.cli.runner import Runner, find_scenario
from lami_bt.cli.running import ConsoleOptions, RunOptions, has_terminal, with_run_options
from lami_bt.errors import BadFile, LamiError
from lami_bt.motion.worker import InlineMotion
from lami_bt.planning import registry
from lami_bt.planning.hybrid.encoder import fetch_base_model
from lami_bt.planning.rules import RulesPlanner
from lami_bt.scene.scene import Scene
from lami_bt.system import quoted

PICTURES = (".svg", ".png", ".pdf")

DEMO_SCENARIO = "pouring"
CHAT_SCENARIO = "asked_directly"


def draw(root: Behaviour, path: Path) -> None:
    """Draws a tree to a file."""
    suffix = path.suffix.lower()
    if suffix == ".txt":
        data = display.unicode_tree(root).encode()
        data = re.sub(rb"\x1b\[[\d;]*m", b"", data)
    elif suffix == ".dot":
        data = display.dot_tree(root).to_string().encode()
    elif suffix not in PICTURES:
        raise BadFile(path, f"End the name in .txt, .dot, {', '.join(PICTURES)}.")
    elif shutil.which("dot"):
        data = display.dot_tree(root).create(format=suffix[1:])
    else:
        raise BadFile(path, "A picture needs Graphviz. Install it, or write a .dot or .txt file.")
    try:
        path.write_bytes(data)
    except OSError as error:
        raise BadFile(path, f"Cannot write it: {error.strerror}.") from None


@with_run_options
def demo(
    given: RunOptions,
    fast: options.Fast = False,
    no_console: options.NoConsole = False,
    no_browser: options.NoBrowser = False,
) -> int:
    """Play the paper's pouring scene in simulation, then take your own lines."""
    loaded, remark = _with_a_model(given)
    scenario = find_scenario(DEMO_SCENARIO, loaded)
    if no_console and given.console_options(loaded):
        needs = "--console, --console-host, --approve and the wizard need the console"
        raise LamiError(f"--no-console: {needs}. Leave one or the other out.")
    console_options = (
        None
        if no_console
        else ConsoleOptions(given.console_host, given.console, opens=not no_browser)
    )
    with Runner(loaded, fast=fast, record=given.record, console_options=console_options) as runner:
        runner.announce(remark)
        with runner.session(scenario) as session:
            passed = runner.play(scenario, session).passed
            if has_terminal() and not runner.interrupted:
                runner.terminal.print("\nYour turn", "bold underline")
                Chat(runner, session).run()
        runner.terminal.print("\nNext, try:", "bold")
        for command in ("run --fast occluded_bottle busy_person", "chat asked_directly", "tree"):
            runner.terminal.print(f"  {program()} {command}")
    return 0 if passed else 1


def _with_a_model(given: RunOptions) -> tuple[Profile, str]:
    """The demo takes the built-in reader where others take `rules`. The text says why not."""
    loaded = given.load()
    settings = loaded.settings.planner
    if settings.name or settings.model or settings.kind is not registry.rules:
        return loaded, ""
    hybrid = replace(given, planner=registry.hybrid.name).load()
    readable_by(hybrid)
    try:
        fetch_base_model()
    except LamiError as error:
        return loaded, f"The demo goes on without the built-in reader. {str(error).splitlines()[0]}"
    return hybrid, ""


@with_run_options
def run(
    given: RunOptions,
    scenarios: Annotated[
        list[str], Argument(metavar="SCENARIO...", help="Files, or built-in scenarios by name.")
    ],
    fast: options.Fast = False,
) -> int:
    """Play scenarios, and judge each step."""
    loaded = given.load()
    plays = [find_scenario(name, loaded) for name in scenarios]
    failed = []
    console_options = given.console_options(loaded)
    with Runner(
        loaded,
        fast=fast,
        record=given.record,
        console_options=console_options,
        interactive=bool(console_options or given.trial),
    ) as runner:
        for scenario in plays:
            with runner.session(scenario) as session:
                if not runner.play(scenario, session).passed:
                    failed.append(scenario.name)
            if runner.interrupted:
                runner.terminal.print("\nInterrupted.", "bold yellow")
                return 1
        tally = f"\n{len(plays) - len(failed)} of {len(plays)} scenarios held."
        runner.terminal.print(tally, "bold red" if failed else "bold green")
        if failed:
            runner.terminal.warn(f"Failed: {', '.join(failed)}.")
    return 1 if failed else 0


@with_run_options
def chat(
    given: RunOptions,
    scenario: Annotated[
        str, Argument(help="A file or a built-in name. Only its scene is used.")
    ] = CHAT_SCENARIO,
    fast: options.Fast = False,
) -> int:
    """Read lines such as "Felix -> Daniel: pass the salt" from the terminal or a pipe."""
    loaded = given.load()
    found = find_scenario(scenario, loaded)
    console_options = given.console_options(loaded)
    with (
        Runner(loaded, fast=fast, record=given.record, console_options=console_options) as runner,
        runner.session(found) as session,
    ):
        talk = Chat(runner, session)
        talk.run()
    broke_off = (
        runner.interrupted and not console_options
    )  # Ctrl-C is how a chat with a console ends.
    return 1 if talk.failed_turns or broke_off else 2 if talk.bad_lines else 0


def tree(
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Draw it: .svg, .png, .pdf, .dot or .txt."),
    ] = None,
    profile: options.ProfileFolder = None,
) -> int:
    """Print the behaviour tree, or draw it to a file."""
    loaded = Profile(profile)
    planner, motion = RulesPlanner(loaded.phrases), InlineMotion(loaded.settings.robot)
    with closing(Session(loaded, Scene(), planner, motion)) as session:
        if output:
            draw(session.tree.root, output)
        else:
            print(display.unicode_tree(session.tree.root), end="")
    return 0


def program() -> str:
    """How to call this very program from the user's shell, whose PATH may not have it."""
    script = Path(sys.argv[0])
    if script.stem != "lami":
        return f"{quoted(sys.executable)} -m lami_bt"
    found = shutil.which("lami")
    if found and script.exists() and script.samefile(found):
        return "lami"
    nearby = script.resolve().is_relative_to(Path.cwd())
    return quoted(f".{os.sep}{os.path.relpath(script)}" if nearby else str(script.resolve()))
