"""The verdict on one step."""

from collections.abc import Collection
from dataclasses import dataclass

from lami_bt.study.evidence import Evidence, in_words
from lami_bt.study.excuses import in_the_way
from lami_bt.study.expectations import findings
from lami_bt.study.script import ScriptStep


@dataclass(frozen=True)
class Verdict:
    step: int  # from 1
    passed: bool
    reason: str


def judge(step: ScriptStep, seen: Evidence, asked_for: Collection[str]) -> Verdict | None:
    """A step that expects nothing gets a verdict only for a planner error, a drop or a spill."""
    faults = [_sentence(f"The planner failed: {error}") for error in seen.errors]
    faults += [f"The robot {in_words(d)}." for d in seen.effects if d.kind in ("drops", "spills")]
    found = list(findings(step.expect, seen)) if step.expect else []
    unmet: dict[str, list[str]] = {}
    for finding in found:
        if not finding.holds:
            unmet.setdefault(finding.happened, []).append(finding.wanted)
    faults += [
        _sentence(f"Expected the robot to {' and '.join(wanted)}, but it {happened}")
        for happened, wanted in unmet.items()
    ]
    if step.expect:
        faults += _meddling(seen, asked_for)
    if faults:
        return Verdict(step.number, False, " ".join(dict.fromkeys(faults)))
    if not found:
        return None
    wanted = "; ".join(finding.wanted for finding in found)
    return Verdict(step.number, True, f"The robot did as expected: {wanted}.")


def _meddling(seen: Evidence, asked_for: Collection[str]) -> list[str]:
    """Being in the way is a reason to move a thing aside, not to hand it over or pour from it."""
    strays = [effect for effect in seen.effects if effect.object not in asked_for]
    lifted = {effect.object: effect for effect in reversed(strays) if effect.kind == "lifted"}
    blockers = {
        name for name, effect in lifted.items() if in_the_way(name, asked_for, effect.scene)
    }
    return [
        f"The robot moved {name}, which was neither asked for nor in the way."
        for name in lifted
        if name not in blockers
    ] + [
        f"The robot {in_words(effect)}, which nobody asked for."
        for effect in strays
        if effect.object in blockers and effect.kind in ("hands_over", "pours")
    ]


def _sentence(text: str) -> str:
    return text if text.rstrip('"').endswith((".", "!", "?", "…")) else text + "."
