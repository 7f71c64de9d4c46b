"""Puts into words what an arm action did, why it got no further, and what would work."""

from dataclasses import asdict

from lami_bt.motion.plan import Remedy
from lami_bt.motion.primitives import Carry, Offer, Pick, Place, Point, PutBack, Tilt
from lami_bt.robot.outcome import Outcome, Suggestion
from lami_bt.robot.playing.activity import Setback
from lami_bt.robot.playing.job import Job
from lami_bt.robot.robot import Robot
from lami_bt.scene.names import spoken
from lami_bt.scene.scene import TABLE

_TOOLS = {
    "move_aside": "put_object_on_object",
    "set_down": "move_object_to_person",
    "hand_over": "hand_object_over_to_person",
}


def outcome_of(robot: Robot, job: Job, *, interrupted: bool = False) -> Outcome:
    phrases, arms = robot.phrases, robot.arms
    deeds = _deeds(robot, job)
    holding = [phrases("arms.state.holding", object=name) for name in arms.gripped]
    if interrupted:
        facts = [*deeds, *holding] or [phrases("arms.state.nothing")]
        advice = phrases("arms.interrupted.done" if job.achieved else "arms.interrupted.advice")
        result = " ".join([phrases("arms.interrupted.result"), *facts])
        reason = phrases("arms.interrupted.reason")
        return Outcome.failure("interrupted", result, advice, reason=reason)

    setback = job.setback
    if not holding and arms.moving and not arms.is_home():
        holding = [phrases("arms.state.away")]
    if any(index < job.done for index in job.untaken):
        deeds.append(phrases("arms.state.told"))
    if (job.achieved and (job.primitives or not setback)) or setback is None:
        return Outcome(True, " ".join([*deeds, *holding]) or phrases("arms.state.home"))

    if arms.job is not job:  # it has tidied up
        deeds += _deeds(robot, arms.job)
    key, names = _key(robot, setback), {"subject": setback.subject, "other": setback.other}
    suggestion = _suggestion(setback.remedy) if setback.remedy else None
    advice = phrases(f"{key}.advice", **names)
    if setback.remedy and suggestion:
        call = f"{suggestion.name}({', '.join(suggestion.arguments.values())})"
        advice = phrases(
            f"arms.remedies.{setback.remedy.action}", call=call, **asdict(setback.remedy)
        )
    return Outcome.failure(
        "blocked" if setback.cause == "held_up" else setback.cause,
        " ".join([phrases(f"{key}.result", **names), *deeds, *holding]),
        advice,
        reason=spoken_reason(robot, setback),
        suggestion=suggestion,
    )


def spoken_reason(robot: Robot, setback: Setback) -> str:
    def aloud(name: str | None) -> str:
        is_person = name in robot.scene.persons or (
            setback.cause in ("person_gone", "held_up", "held") and name not in robot.scene.objects
        )
        return name if name and is_person else spoken(name or "", robot.phrases.article)

    key = _key(robot, setback)
    text = robot.phrases(
        f"{key}.reason", subject=aloud(setback.subject), other=aloud(setback.other)
    )
    return text[:1].upper() + text[1:]


def _key(robot: Robot, setback: Setback) -> str:
    if (setback.cause, setback.subject) == ("no_free_spot", TABLE):
        return "arms.causes.table_full"
    key = f"arms.causes.{setback.cause}"
    return key if f"{key}.result" in robot.phrases else "arms.causes.no_path"


def _suggestion(remedy: Remedy) -> Suggestion:
    where = {"person_name": remedy.person} if remedy.person else {"target_name": TABLE}
    return Suggestion(_TOOLS[remedy.action], {"object_name": remedy.object, **where})


def _deeds(robot: Robot, job: Job) -> list[str]:
    deeds = [_deed(robot, job, index) for index in range(min(job.done, len(job.primitives)))]
    serving = job.servings.get(job.done)
    if serving and serving.poured_m3 and isinstance(tilt := job.primitives[job.done], Tilt):
        percent = max(10, int(round(100 * serving.poured_m3 / serving.wanted_m3, -1)))
        source = job.object_of(job.done)
        deeds.append(
            robot.phrases(
                "arms.deeds.poured_some", object=source, target=tilt.over, percent=percent
            )
        )
    return [deed for deed in deeds if deed]


def _deed(robot: Robot, job: Job, index: int) -> str:
    def say(key: str, **names: str) -> str:
        return robot.phrases(f"arms.deeds.{key}", object=job.object_of(index), **names)

    match job.primitives[index]:
        case Offer(to=person):
            return say("untaken" if index in job.untaken else "handed_over", person=person)
        case Place(on=str(target)):
            support = robot.scene.objects.get(target)
            inside = support is not None and support.traits.takes == "in"
            return say("put_in" if inside else "put_on", target=target)
        case Place(near=str(person)):
            return say("set_near", person=person)
        case Place(away_from=str(person)):
            return say("moved_away", person=person)
        case Place():
            return say("set_down")
        case PutBack():
            return say("put_back")
        case Tilt(over=target):
            return say("poured", target=target)
        case Point(at=target):
            return say("pointed", target=target)
        case Carry():
            return say("carried")
        case Pick():
            return say("picked_up") if index == len(job.primitives) - 1 else ""
