"""The level of initiative, held in code: what starts a turn, and what that turn may do.

Unlike the rules in `guard.py`, it cannot be switched off.
"""

from dataclasses import replace

from lami_bt.planning.context import PlannerContext
from lami_bt.planning.conversation import DialogueTurn, OfferOfHelp
from lami_bt.planning.guard import ArmCall, refusal
from lami_bt.planning.invitation import asks_for_more, invites, is_question_or_offer, yes_or_no
from lami_bt.planning.needs import (
    calls_for_offer,
    things_meant,
    things_needed,
    things_shown,
    waiting_needs,
)
from lami_bt.planning.skills import Named
from lami_bt.robot.outcome import Outcome
from lami_bt.robot.robot import Robot
from lami_bt.scene.events import Event
from lami_bt.scene.scene import ALL, ROBOT


class InitiativeRules:
    """It keeps nothing itself: the offers are part of the conversation."""

    def __init__(self, robot: Robot, context: PlannerContext) -> None:
        self._robot, self._context = robot, context

    def starts_turn(self, event: Event) -> bool:
        if event.kind != "says" or self._context.initiative != "reactive":
            return event.kind == "says"
        turns = self._context.conversation.turns
        return event.addressee in (ROBOT, ALL) and invites(event, turns, self._robot)

    def set_aside_overheard(self) -> None:
        """Speech that starts no turn stays in the inbox as context."""
        robot = self._robot
        for index, event in enumerate([*robot.inbox]):
            if event.kind == "says" and not self.starts_turn(event):
                text = robot.phrases("initiative.overheard", said=event.text)
                robot.inbox[index] = replace(event, kind="overheard", text=text)

    def waiting_need(self) -> Event | None:
        """While a halt holds something up there is no offer: a yes could mean "go on"."""
        robot, context, halt = self._robot, self._context, self._robot.arms.halt_state
        held_up = halt and (halt.source != "spoken" or robot.jobs or robot.arms.taken)
        if context.initiative != "proactive" or held_up:
            return None
        return next(waiting_needs(robot, context.conversation, context.patience_s), None)

    def due_need(self) -> Event | None:
        """People first get the planner's patience, and nobody is interrupted for an offer."""
        robot, need = self._robot, self.waiting_need()
        if need is None or robot.under_way or robot.remarks or robot.voice.is_speaking():
            return None
        return need if robot.clock.now - need.at >= self._context.patience_s else None

    def may_refuse(self, turn: DialogueTurn) -> bool:
        """Then speech waits for the whole reply, so that it announces nothing that is refused."""
        requested = any(said.reading.directs for said in turn.invitations)
        return turn.need is not None or (bool(self._unaccepted()) and not requested)

    def check_motion(self, call: ArmCall, turn: DialogueTurn) -> Outcome | None:
        """The refusal, if any. Pointing is a motion too."""
        if turn.need:
            return self._refuse("no_yes", person=turn.need.person)
        if unaddressed := self._unaddressed(turn):
            return unaddressed
        if not (offers := self._unaccepted()):
            return None
        only_answers = all(self._only_answers(said, turn) for said in turn.speech)
        # Another job may need the object too: it is in the way, or one of "all the rest".
        other_job = self._is_about_things(turn)
        for offer in offers:
            need = offer.need
            allowed = any(self._allows(said, offer, turn) for said in turn.speech)
            concerns = _serves(call, need) or (_touches(call, need) and not other_job)
            if only_answers or (concerns and not allowed):
                return self._refuse("declined" if offer.answer else "no_yes", person=need.person)
        return None

    def check_speech(self, text: str, turn: DialogueTurn, *, continues: bool) -> Outcome | None:
        """The refusal, if any. `continues` says that the same reply has already spoken."""
        robot = self._robot
        if turn.need and not continues:
            if turn.said:
                return self._refuse("offered", person=turn.need.person)
            if not calls_for_offer(robot, turn.need):
                return self._refuse("passed", person=turn.need.person)
        if turn.need or not (self._unaccepted() and is_question_or_offer(text, robot.phrases)):
            return self._unaddressed(turn)
        spoken_of = things_meant(robot, Event("says", text, words=text))
        only_answers = all(self._only_answers(said, turn) for said in turn.speech)
        for offer in self._unaccepted():
            about_it = bool(spoken_of & things_shown(offer.need)) or not self._is_about_things(turn)
            again = about_it and not turn.invitations
            allowed = any(self._allows(said, offer, turn) for said in turn.speech)
            if only_answers or (again and not allowed):
                rule = "declined" if offer.answer else "offered"
                return self._refuse(rule, person=offer.need.person)
        return self._unaddressed(turn)

    def note_speech(self, turn: DialogueTurn) -> None:
        """Whatever the robot begins to say in a turn that a need started is its one offer."""
        offers = self._context.conversation.offers
        if turn.need and not any(offer.need is turn.need for offer in offers):
            offers.append(OfferOfHelp(turn.need, self._robot.clock.now))

    def _unaccepted(self) -> list[OfferOfHelp]:
        return [
            offer for offer in reversed(self._context.conversation.offers) if offer.answer != "yes"
        ]

    def _unaddressed(self, turn: DialogueTurn) -> Outcome | None:
        """A tree of one's own may start a turn without waiting for speech."""
        level = self._context.initiative
        may_act = turn.invitations if level == "reactive" else turn.causes
        return None if level is None or may_act else self._refuse("unaddressed")

    def _is_about_things(self, turn: DialogueTurn) -> bool:
        return any(said.reading.directs or things_meant(self._robot, said) for said in turn.speech)

    def _only_answers(self, said: Event, turn: DialogueTurn) -> bool:
        """It is a no and no more, or it answers an offer to somebody else."""
        if said in turn.asides:
            return True
        declined = [need for need in turn.declined if need.person == said.person]
        robot = self._robot
        if not declined or yes_or_no(said, robot, declined[0]) != "no":
            return False
        others = things_meant(robot, said) - things_shown(declined[0])
        return not (asks_for_more(said, robot) and (others or said.reading.directs))

    def _allows(self, said: Event, offer: OfferOfHelp, turn: DialogueTurn) -> bool:
        """Whether the sentence is a ground of its own for what was offered and not accepted."""
        robot, need = self._robot, offer.need
        if self._only_answers(said, turn):
            return False
        meant = things_meant(robot, said)
        names_it = bool(meant & things_needed(robot.scene, need))
        if said not in turn.invitations:
            return names_it and (offer.answer is None or said.person != need.person)
        if meant or asks_for_more(said, robot):
            return names_it or not meant
        is_open = "?" in said.words or yes_or_no(said, robot) == "no"
        return said.person == need.person and not is_open

    def _refuse(self, rule: str, **values: str) -> Outcome:
        return refusal(self._robot.phrases, rule, **values)


def _touches(call: ArmCall, need: Event) -> bool:
    named = call.invocation.names(Named.OBJECT, Named.PLACE, Named.TARGET)
    return not things_shown(need).isdisjoint((call.load, *named))


def _serves(call: ArmCall, need: Event) -> bool:
    """It brings the person what they strain for, fills what they hold up, or brings a searcher
    anything.
    """
    if need.kind == "holds_up":
        return _touches(call, need)
    named = (call.recipient, *call.invocation.names(Named.PERSON, Named.PLACE, Named.TARGET))
    return need.person in named and (need.kind == "searches" or _touches(call, need))
