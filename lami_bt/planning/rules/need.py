"""Whether a request that the robot overheard needs its help."""

from collections.abc import Sequence

from lami_bt.planning.rules.case import Case, Settled
from lami_bt.scene.hindrance import busy, can_reach
from lami_bt.scene.names import spoken
from lami_bt.scene.objects import Object
from lami_bt.scene.sight import sight


def why_busy(case: Case, name: str) -> str | None:
    state = busy(case.scene, case.scene.persons[name])
    if state is None:
        return None
    return case.phrase(f"hindered.{state.cause}", person=name, activity=state.activity)


def why_unseen(case: Case, name: str, thing: Object) -> str | None:
    cover = sight(case.scene, case.scene.persons[name], thing).hidden_by
    return cover and case.phrase(
        "hindered.hidden", person=name, thing=case.called(thing), cover=spoken(cover)
    )


def why_hindered(case: Case, name: str, things: Sequence[Object]) -> str | None:
    """What keeps the person from handling the things, in words, if anything does."""
    unseen = next(filter(None, (why_unseen(case, name, thing) for thing in things)), None)
    if reasons := [reason for reason in (why_busy(case, name), unseen) if reason]:
        return " ".join(reasons)
    far = [thing for thing in things if not can_reach(case.scene.persons[name], thing)]
    return case.phrase("hindered.far", person=name, things=case.listed(far, "or")) if far else None


def need(case: Case, things: Sequence[Object]) -> str:
    """Why the robot steps in, or "" if it was asked to. Settles on silence if it should not."""
    if case.request.invited:
        return ""
    scene, asker, listed = case.scene, case.request.speaker, case.listed(things)
    reasons = []
    for name in case.request.listeners(scene):
        if not (reason := why_hindered(case, name, things)):
            raise Settled(case.silence("unhindered", person=name, things=listed))
        reasons.append(reason)
    if not reasons:
        raise Settled(case.silence("no_listener"))
    if (
        asker in scene.persons
        and all(can_reach(scene.persons[asker], thing) for thing in things)
        and not why_hindered(case, asker, things)
    ):
        raise Settled(case.silence("self_help", things=listed))
    return " ".join(reasons)
