"""`lami bench`. Its libraries load only when it runs, so that other commands start quickly."""

from pathlib import Path
from typing import Annotated

from typer import Option

from lami_bt.cli import options

MAX_SITUATIONS, MAX_JOBS = 10_000, 32
_PLANNER = "Planner"


def _several(flag: str, help_: str, panel: str | None = None) -> object:
    return Option(flag, metavar="NAME", help=f"{help_} May be repeated.", rich_help_panel=panel)


def bench(
    planners: Annotated[
        list[str] | None, _several("--planner", "llm, rules or hybrid.", _PLANNER)
    ] = None,
    base_url: options.BaseUrl = None,
    models: Annotated[
        list[str] | None, _several("--model", "The endpoint's model, or a local one.", _PLANNER)
    ] = None,
    local: options.Local = None,
    guidances: Annotated[
        list[str] | None, _several("--guidance", "For llm: briefed or paper.", _PLANNER)
    ] = None,
    situations: Annotated[
        int, Option("--situations", "-n", metavar="N", min=1, max=MAX_SITUATIONS, help="How many.")
    ] = 200,
    wordings: Annotated[
        str, Option(metavar="SET", help="scoring, or tuning while you work on a planner.")
    ] = "scoring",
    kinds: Annotated[list[str] | None, _several("--kind", "Only this kind of situation.")] = None,
    seed: options.Seed = None,
    jobs: Annotated[
        int | None,
        Option(
            metavar="N",
            min=1,
            max=MAX_JOBS,
            help="Requests side by side. By default 4, and 1 for rules or with --local.",
        ),
    ] = None,
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="For the results and the progress.")
    ] = Path("bench-results"),
    fresh: Annotated[bool, Option("--fresh", help="Start over instead of resuming.")] = False,
    profile: options.ProfileFolder = None,
) -> int:
    """Score planners on many generated situations."""
    from lami_bt.study.bench import generator
    from lami_bt.study.bench.contest import Contest
    from lami_bt.study.bench.entrant import profiles
    from lami_bt.study.bench.terminal import hold
    from lami_bt.study.bench.wordings import load_wordings

    entered = profiles(
        profile,
        _listed(planners),
        models or [],
        _listed(guidances),
        base_url=base_url,
        local=local,
        seed=seed,
    )
    seed = entered[0].settings.planner.seed or 0
    drawn = list(generator.situations(situations, load_wordings(wordings), seed, _listed(kinds)))
    return hold(Contest(drawn, wordings, output, jobs, fresh), entered, seed)


def _listed(given: list[str] | None) -> list[str]:
    """`--planner rules,llm` is `--planner rules --planner llm`."""
    return [name.strip() for names in given or () for name in names.split(",")]
