"""Scores one entrant after another on the same situations, resuming where a run left off."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from lami_bt.app.planners import needs_endpoint, planner_source
from lami_bt.app.profile import Profile
from lami_bt.study.bench.entrant import SILENT, Entrant, fingerprint
from lami_bt.study.bench.journal import Journal
from lami_bt.study.bench.play import stay_silent
from lami_bt.study.bench.runner import trials
from lami_bt.study.bench.scores import Score, score
from lami_bt.study.bench.situation import Situation
from lami_bt.study.bench.trial import Trial

HOSTED_JOBS = 4
MAX_LOST_IN_A_ROW = 3


class EndpointDown(Exception):
    """Situation after situation was lost. The message is the last one's cause."""


class Watcher(Protocol):
    def begins(self, entrant: Entrant, kept: int, total: int) -> None:
        """`kept` trials come from an earlier run."""

    def ends(self, trial: Trial) -> None: ...


@dataclass(frozen=True)
class Benchmark:
    situations: Sequence[Situation]
    title: str
    source: Mapping[str, object]  # all that decides what a situation's name stands for
    folder: Path
    jobs: int | None = None
    fresh: bool = False  # forget what earlier runs with the same settings have found

    def baseline(self) -> Score:
        return score(SILENT, [stay_silent(situation) for situation in self.situations])

    def enter(self, profile: Profile, watcher: Watcher) -> Score:
        """Raises EndpointDown. Whatever ends it, the trials so far are kept."""
        settings = profile.settings.planner
        with planner_source(profile) as make_planner:
            with closing(make_planner()) as planner:
                entrant = Entrant(planner.name, planner.model, settings.guidance, settings.guarded)
            name = f"{entrant.planner}-{fingerprint(profile, entrant, self.source)}.jsonl"
            journal = Journal(self.folder / "progress" / name, fresh=self.fresh)
            to_play = self._to_play(journal)
            watcher.begins(entrant, len(self.situations) - len(to_play), len(self.situations))
            jobs = self.jobs or (HOSTED_JOBS if needs_endpoint(settings) else 1)
            lost_in_a_row = 0
            with closing(trials(to_play, profile, make_planner, jobs)) as played:
                for trial in played:
                    journal.add(trial)
                    watcher.ends(trial)
                    lost_in_a_row = lost_in_a_row + 1 if trial.result == "lost" else 0
                    if lost_in_a_row >= MAX_LOST_IN_A_ROW and not self._has_figures(journal):
                        raise EndpointDown(trial.reason)
        return score(entrant, [journal.trials[situation.name] for situation in self.situations])

    def _to_play(self, journal: Journal) -> list[Situation]:
        """Lost ones come last, so that a few which are lost every time hold up no others."""
        known = journal.trials
        new = [s for s in self.situations if s.name not in known]
        return new + [s for s in self.situations if (t := known.get(s.name)) and t.result == "lost"]

    def _has_figures(self, journal: Journal) -> bool:
        """Every situation has been tried, and most were scored."""
        tried = [t for s in self.situations if (t := journal.trials.get(s.name))]
        lost = sum(trial.result == "lost" for trial in tried)
        return len(tried) == len(self.situations) and lost < len(tried) / 2
