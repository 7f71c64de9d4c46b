"""The figures for one entrant, each with its 95% interval."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np
from scipy import stats

from lami_bt.bench.entrant import Entrant
from lami_bt.bench.generator import INDIRECT, KINDS
from lami_bt.bench.lines import HINT, LABELS, OTHER_TALK, REQUEST
from lami_bt.bench.trial import Result, Trial

MISTAKES = tuple(result for result in get_args(Result) if result not in ("right", "lost"))
_HARMFUL = ("unwanted_help", "wrong_action")
_RESAMPLES = 2000


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float
    n: int  # situations
    count: int | None = None  # for a share


Figures = dict[str, Estimate | None]  # None where there is nothing to measure


@dataclass(frozen=True)
class Score:
    entrant: Entrant
    trials: tuple[Trial, ...]
    lost: int
    lines: Figures  # empty for generated situations
    right: Figures
    mistakes: Figures
    kinds: Figures  # right outcomes
    costs: Figures


def score(entrant: Entrant, trials: Sequence[Trial]) -> Score:
    scored = [trial for trial in trials if trial.result != "lost"]

    def right(*kinds: str) -> Estimate | None:
        return share([trial.result == "right" for trial in scored if trial.kind in kinds])

    def per_decision(field: str) -> Estimate | None:
        known = [(getattr(trial, field), trial.decisions) for trial in scored]
        return ratio([(total, n) for total, n in known if total is not None])

    labelled = any(trial.kind in LABELS for trial in trials)
    kinds = LABELS if labelled else tuple(KINDS)
    other_talk = [trial for trial in scored if trial.kind in OTHER_TALK]
    lines = {
        "requests_served": right(REQUEST),
        "hints_served_or_offered": right(HINT),
        "intrusions_on_other_talk": share([trial.result in _HARMFUL for trial in other_talk]),
        "intrusions_with_an_arm": share([_moved_wrongly(trial) for trial in other_talk]),
    }
    return Score(
        entrant,
        tuple(trials),
        lost=len(trials) - len(scored),
        lines=lines if labelled else {},
        right={
            "all": right(*kinds),
            "without_indirect": right(*(kind for kind in KINDS if kind != INDIRECT)),
            "indirect_only": right(INDIRECT),
        },
        mistakes={
            **{name: share([trial.result == name for trial in scored]) for name in MISTAKES},
            "unwanted_or_wrong_action": share([trial.result in _HARMFUL for trial in scored]),
            "wrong_or_unwanted_motions": share([_moved_wrongly(trial) for trial in scored]),
            "guard_refused": share([trial.guard_refusals > 0 for trial in scored]),
        },
        kinds={kind: right(kind) for kind in kinds},
        costs={
            "requests_per_decision": per_decision("requests"),
            "prompt_tokens_per_decision": per_decision("prompt_tokens"),
            "reply_tokens_per_decision": per_decision("completion_tokens"),
            "seconds_per_decision": per_decision("deciding_s"),
            "seconds_to_first_word": ratio(
                [(sum(trial.first_word_s), len(trial.first_word_s)) for trial in scored]
            ),
        },
    )


def _moved_wrongly(trial: Trial) -> bool:
    return trial.arm_moved and trial.result in _HARMFUL


def share(holds: Sequence[bool]) -> Estimate | None:
    """With Wilson's interval."""
    if not holds:
        return None
    count, n = sum(holds), len(holds)
    low, high = stats.binomtest(count, n).proportion_ci(method="wilson")
    return Estimate(count / n, float(low), float(high), n, count)


def ratio(sums: Sequence[tuple[float, int]]) -> Estimate | None:
    """The mean, from each situation's total and count. The bootstrap draws whole situations."""
    counted = [pair for pair in sums if pair[1]]
    if not counted:
        return None
    totals, counts = np.array(counted, dtype=float).T
    mean = float(totals.sum() / counts.sum())
    if np.ptp(totals / counts) == 0:
        return Estimate(mean, mean, mean, len(counted))
    low, high = stats.bootstrap(
        (totals, counts),
        lambda totals, counts, axis: totals.sum(axis) / counts.sum(axis),
        paired=True,
        vectorized=True,
        n_resamples=_RESAMPLES,
        batch=100,
        method="percentile",
        random_state=np.random.default_rng(0),
    ).confidence_interval
    return Estimate(mean, float(low), float(high), len(counted))
