"""Carries out the console's commands on one session, between its ticks."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from lami_bt.app.controller import Controller
from lami_bt.app.profile import Profile
from lami_bt.app.session import Session
from lami_bt.console import commands
from lami_bt.console.clip_file import save_clip
from lami_bt.console.commands import fields_of
from lami_bt.console.setup_line import setup_line
from lami_bt.console.view3d.edits import apply_edit
from lami_bt.console.wizardry import WizardHandlers
from lami_bt.errors import LamiError
from lami_bt.expression.clip import Clip
from lami_bt.planning.wizard import WizardPlanner
from lami_bt.scene.names import resolve
from lami_bt.sim.lines import parse_line
from lami_bt.stream import Line

CLOCK_EVERY_S = 0.2

Command = dict[str, Any]


class CommandHandlers:
    """`send` takes the lines that only a live console needs: setup, status, clock and answer."""

    def __init__(self, session: Controller, profile: Profile, send: Callable[[Line], None]) -> None:
        self.session, self._profile, self._send = session, profile, send
        planner = session.context.planner
        self._wizard_handlers = (
            WizardHandlers(session, planner) if isinstance(planner, WizardPlanner) else None
        )
        session.report_poses()
        self._disk = ThreadPoolExecutor(1, "clips")
        self._saving: list[tuple[Command, Future[tuple[Clip, Path]]]] = []
        self._status: Line = {}
        self._clock_due = 0.0
        send(setup_line(profile))

    def take(self, command: Command) -> None:
        """Every command gets one `answer`. A bad one changes nothing."""
        try:
            if command.get("command") == "save_clip":
                edited = fields_of(command, commands.SaveClip)
                self._saving.append((command, self._disk.submit(save_clip, edited, self._profile)))
            else:
                self._answer(command, True, self._carry_out(command))
        except Exception as error:  # A profile's own validator must not take the tree down.
            self._refuse(command, error)

    def step(self) -> None:
        """Once before each tick."""
        while self._saving and self._saving[0][1].done():
            self._finish_saving(*self._saving.pop(0))
        if self._wizard_handlers:
            self._wizard_handlers.step()
        self._report_status()

    def close(self) -> None:
        self._disk.shutdown()
        for saving in self._saving:
            self._finish_saving(*saving)

    def _carry_out(self, command: Command) -> str | None:
        session, approvals = self.session, self.session.context.approvals
        match command.get("command"):
            case "say":
                self._say(fields_of(command, commands.Say))
            case "decide":
                decision = fields_of(command, commands.Decide)
                approvals.decide(decision.call, accept=decision.accept)
            case "approve":
                approvals.required = fields_of(command, commands.Approve).required
                session.stream.emit("approving", required=approvals.required)
            case "act" if self._wizard_handlers:
                self._wizard_handlers.act(fields_of(command, commands.Act))
            case "act":
                raise LamiError(self._profile.phrases("console.wizard.absent"))
            case "edit_scene":
                if not (isinstance(session, Session) and session.staged):
                    raise LamiError(self._profile.phrases("contact.not_simulated"))
                edit = {key: value for key, value in command.items() if key != "id"}
                return apply_edit(edit, session, self._profile)
            case other:
                raise LamiError(f'The console has no command "{str(other)[:40]}". Reload the page.')
        return None

    def _say(self, said: commands.Say) -> None:
        scene = self.session.scene
        speaker = resolve(said.speaker, scene.persons, "person")
        to = f" -> {said.addressee}" if said.addressee else ""
        self.session.hear(parse_line(f"{speaker}{to}: {said.words}", scene))

    def _finish_saving(self, command: Command, saved: Future[tuple[Clip, Path]]) -> None:
        profile = self._profile
        try:
            clip, path = saved.result()
        except (LamiError, UnicodeError) as error:
            self._refuse(command, error)
            return
        profile.catalogue.clips = dict(
            sorted((profile.catalogue.clips | {clip.name: clip}).items())
        )
        profile.toolbox.describe_skills()
        self.session.stream.emit("clip", name=clip.name)
        self._send(setup_line(profile))
        self._answer(command, True, profile.phrases("console.clips.saved", path=path))

    def _refuse(self, command: Command, error: Exception) -> None:
        kind = "" if isinstance(error, LamiError) else f"{type(error).__name__}: "
        self._answer(command, False, f"{kind}{error}")

    def _answer(self, command: Command, ok: bool, text: str | None) -> None:
        self._send({"type": "answer", "id": command.get("id"), "ok": ok, "text": text})

    def _report_status(self) -> None:
        session, wizard = self.session, self._wizard_handlers and self._wizard_handlers.planner
        status = {
            "type": "status",
            "persons": list(session.robot.scene.persons),
            "objects": list(session.robot.scene.objects),
            "approving": session.context.approvals.required,
            "wizard": wizard and {"waiting": wizard.waiting, "queued": wizard.queued},
        }
        if status != self._status:
            self._status = status
            self._send(status)
        if session.clock.now >= self._clock_due:
            self._clock_due = session.clock.now + CLOCK_EVERY_S
            self._send({"type": "clock", "t": round(session.clock.now, 3)})
