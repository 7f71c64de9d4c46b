"""Runs a benchmark in the terminal: progress, then the table and the files."""

import signal
from collections.abc import Sequence
from contextlib import ExitStack

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from lami_bt.app.profile import Profile
from lami_bt.bench import report
from lami_bt.bench.entrant import Entrant
from lami_bt.bench.runner import Benchmark, EndpointDown
from lami_bt.bench.scores import Score
from lami_bt.bench.trial import Trial

_RESUME = "Run the same command again to go on from here."
_MAX_WARNINGS = 10
_FILE_WIDTH = 400  # a file or a pipe has no edge at which to fold the table


def hold(benchmark: Benchmark, profiles: Sequence[Profile]) -> int:
    """Returns the exit status: 1 unless every situation was scored, however well."""
    console = Console(highlight=False, markup=False, emoji=False)
    if not console.is_terminal:
        console.width = _FILE_WIDTH
    scores: list[Score] = []
    broke_off = None
    with ExitStack() as stack:
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        stack.callback(signal.signal, signal.SIGTERM, before)
        try:
            for profile in profiles:
                with _Progress(console) as progress:
                    scores.append(benchmark.enter(profile, progress))
        except KeyboardInterrupt:
            broke_off = f"Interrupted. {_RESUME}"
        except EndpointDown as cause:
            broke_off = f"Ended early, because the endpoint keeps failing: {cause}\n{_RESUME}"
    if scores:
        _publish(console, benchmark, [*scores, benchmark.baseline()])
    if lost := sum(each.lost for each in scores):
        broke_off = broke_off or f"{lost} lost to the endpoint. The same command retries them."
    for line in (broke_off or "").splitlines():
        _say(Console(stderr=True, highlight=False, markup=False, emoji=False), line, "yellow")
    return 1 if broke_off else 0


def _publish(console: Console, benchmark: Benchmark, scores: list[Score]) -> None:
    console.print(f"\n{benchmark.title}", style="bold")
    console.print(report.table(scores))
    results = benchmark.folder / "results.json"
    report.write_json(results, scores, benchmark.situations, benchmark.source)
    _say(console, f"Every situation, with its verdict: {results}")
    pictures = [results.with_suffix(suffix) for suffix in (".svg", ".png")]
    report.draw(pictures, scores, benchmark.title)
    _say(console, f"Plot: {', '.join(map(str, pictures))}")


def _say(console: Console, text: str, style: str | None = None) -> None:
    """A server's words are in it, and must not steer the terminal."""
    console.print("".join(filter(str.isprintable, text)), style=style, soft_wrap=True)


class _Progress(Progress):
    """A bar on a screen; in a file, a line for every tenth of the way."""

    def __init__(self, console: Console) -> None:
        super().__init__(
            BarColumn(),
            MofNCompleteColumn(),
            TimeRemainingColumn(),
            TextColumn("{task.description}"),
            console=console,
            auto_refresh=False,
            transient=True,
            disable=not console.is_terminal,
        )
        self._warned: set[str] = set()
        self._played = self._right = 0

    def begins(self, entrant: Entrant, kept: int, total: int) -> None:
        resumed = f" {kept} of {total} situations are kept from an earlier run." if kept else ""
        _say(self.console, f"Planner: {entrant.label}. Change it with --planner.{resumed}")
        self._task = self.add_task("", total=total, completed=kept)

    def ends(self, trial: Trial) -> None:
        self._played += 1
        self._right += trial.result == "right"
        tally = f"{self._right} right of {self._played} played"
        self.update(self._task, advance=1, description=tally, refresh=True)
        lost = [f"Lost to the endpoint: {trial.reason}"] if trial.result == "lost" else []
        for warning in lost or trial.notices:
            if warning not in self._warned and len(self._warned) < _MAX_WARNINGS:
                self._warned.add(warning)
                _say(self.console, warning, "yellow")
        done, total = int(self.tasks[0].completed), int(self.tasks[0].total or 1)
        if self.disable and 10 * done // total > 10 * (done - 1) // total:
            _say(self.console, f"  {done}/{total}: {tally}")
