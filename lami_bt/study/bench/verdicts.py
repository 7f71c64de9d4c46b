"""Sorts what the robot said and did into a right outcome, or one kind of mistake."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from lami_bt.scene.names import name_words, plain_words
from lami_bt.sim.deeds import Effect
from lami_bt.study.bench.situation import Exchange
from lami_bt.study.evidence import Evidence
from lami_bt.study.excuses import in_the_way
from lami_bt.study.judge import Verdict, judge
from lami_bt.study.scenario_file import Expectation
from lami_bt.study.script import ScriptStep

Result = Literal[
    "right",
    "missed_help",
    "unwanted_help",
    "wrong_action",
    "wrong_words",
    "motion_failure",
    "planner_error",
    "lost",  # to a fault of the endpoint. It says nothing about the model, and is not scored.
]
_BRINGING = ("hand_object_over_to_person", "move_object_to_person")


@dataclass(frozen=True)
class FailedMotion:
    """An arm call that was allowed and tried, and did not work."""

    tool: str
    names: tuple[str, ...]
    why: str


def verdict(
    exchange: Exchange, seen: Evidence, failed: Sequence[FailedMotion] = ()
) -> tuple[Result, str]:
    """Whether it was right is read from the room alone. The calls only tell whose fault it was."""
    found = _best(exchange, exchange.right, replace(seen, errors=()))
    if not found.passed:
        result = _mistake(exchange, seen, failed)
        causes = [motion.why for motion in failed] if result == "motion_failure" else []
        return result, " ".join([found.reason, *causes[:1], *seen.errors])
    if seen.errors:
        return "planner_error", " ".join(seen.errors)
    if (
        exchange.asks_back
        and not seen.effects
        and not any(_is_question(speech.text) for speech in seen.speech)
    ):
        return "wrong_words", f"Expected the robot to ask a question, but it {seen.said()}."
    return "right", found.reason


def _best(exchange: Exchange, right: Sequence[Expectation], seen: Evidence) -> Verdict:
    verdicts = [v for e in right if (v := judge(ScriptStep(1, expect=e), seen, exchange.may_move))]
    return max(verdicts, key=lambda found: found.passed)


def _mistake(exchange: Exchange, seen: Evidence, failed: Sequence[FailedMotion]) -> Result:
    if exchange.due == "nothing":
        return "unwanted_help"
    if any(_is_astray(effect, exchange) for effect in seen.effects):
        return "wrong_action"
    if exchange.due == "words":
        return "wrong_words" if seen.speech else "missed_help"
    unexplained = [expect.model_copy(update={"explains_first": None}) for expect in exchange.right]
    if _best(exchange, unexplained, replace(seen, errors=())).passed:
        return "wrong_words"
    mishap = any(effect.kind in ("drops", "spills") for effect in seen.effects)
    if mishap or any(_serves(motion, expect) for motion in failed for expect in exchange.right):
        return "motion_failure"
    return "wrong_action" if seen.effects else "missed_help"


def _is_astray(effect: Effect, exchange: Exchange) -> bool:
    if effect.object not in exchange.may_move:
        return effect.kind in ("hands_over", "pours") or (
            effect.kind == "lifted"
            and not in_the_way(effect.object, exchange.may_move, effect.scene)
        )
    if effect.kind == "hands_over":
        return effect.target != exchange.for_whom or any(
            expect.sets_down for expect in exchange.right
        )
    return effect.kind == "pours" and not any(
        effect.target in expect.fills for expect in exchange.right
    )


def _serves(motion: FailedMotion, expect: Expectation) -> bool:
    """Whether the call, had it worked, would have met the expectation."""
    named = set(map(name_words, motion.names))
    if motion.tool == "pour_into":
        return any(
            name_words(glass) in named and any(set(name_words(drink)) <= set(n) for n in named)
            for glass, drink in expect.fills.items()
        )
    wanted = (expect.delivers | expect.sets_down).items()
    return motion.tool in _BRINGING and any(set(map(name_words, pair)) <= named for pair in wanted)


def _is_question(text: str) -> bool:
    return "?" in text or "which" in plain_words(text)
