"""`lami bench`. Its libraries load only when it runs, so that other commands start quickly."""

import hashlib
from pathlib import Path
from typing import Annotated

from typer import Option

from lami_bt.cli import options
from lami_bt.errors import LamiError
from lami_bt.files.text import harmless, read_text

SITUATIONS, MAX_SITUATIONS, MAX_JOBS = 200, 10_000, 32
_PLANNER = "Planner"


def _several(flag: str, help_: str, panel: str | None = None) -> object:
    return Option(flag, metavar="NAME", help=f"{help_} May be repeated.", rich_help_panel=panel)


def bench(
    planners: Annotated[
        list[str] | None,
        _several("--planner", "Any that needs no operator, or the profile's own.", _PLANNER),
    ] = None,
    base_url: options.BaseUrl = None,
    models: Annotated[
        list[str] | None, _several("--model", "The endpoint's model, or a local one.", _PLANNER)
    ] = None,
    local: options.Local = None,
    reply: options.ReplyForm = None,
    guidances: Annotated[
        list[str] | None, _several("--guidance", "For llm: briefed or paper.", _PLANNER)
    ] = None,
    initiative: options.Initiative = None,
    no_guard: Annotated[
        bool,
        Option("--no-guard", help="Let every call pass unchecked.", rich_help_panel=_PLANNER),
    ] = False,
    situations: Annotated[
        int | None,
        Option(
            "--situations",
            "-n",
            metavar="N",
            min=1,
            max=MAX_SITUATIONS,
            help=f"How many. By default {SITUATIONS}, or all of --lines.",
        ),
    ] = None,
    wordings: Annotated[
        str | None,
        Option(metavar="SET", help="scoring by default; tuning while you work on a planner."),
    ] = None,
    lines: Annotated[
        Path | None,
        Option(metavar="FILE", help="Score your own labelled lines, from JSON Lines or CSV."),
    ] = None,
    bare: Annotated[
        bool, Option("--bare", help="Take capitals and punctuation out of --lines.")
    ] = False,
    kinds: Annotated[list[str] | None, _several("--kind", "Only this kind, or this label.")] = None,
    seed: options.Seed = None,
    jobs: Annotated[
        int | None,
        Option(
            metavar="N",
            min=1,
            max=MAX_JOBS,
            help="Requests side by side. By default 4 with an endpoint, else 1.",
        ),
    ] = None,
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="For the results and the progress.")
    ] = Path("bench-results"),
    fresh: Annotated[bool, Option("--fresh", help="Start over instead of resuming.")] = False,
    profile: options.ProfileFolder = None,
) -> int:
    """Score planners on many generated situations, or on your own labelled lines."""
    from lami_bt.bench import generator
    from lami_bt.bench.draft import load_wordings
    from lami_bt.bench.entrant import profiles
    from lami_bt.bench.lines import situations as from_lines
    from lami_bt.bench.runner import Benchmark
    from lami_bt.bench.terminal import hold

    if lines and wordings:
        raise LamiError("--wordings is for generated situations. Leave it out with --lines.")
    if bare and not lines:
        raise LamiError("--bare is for your own lines. Add --lines FILE, or leave it out.")
    entered = profiles(
        profile,
        _listed(planners),
        models or [],
        _listed(guidances),
        base_url=base_url,
        local=local,
        reply=reply,
        seed=seed,
        initiative=initiative,
        guard=False if no_guard else None,
    )
    settings = entered[0].settings
    seed, level = settings.planner.seed or 0, settings.planner.initiative
    with_cues = initiative is not None or level != "attentive"
    source: dict[str, object]
    if lines:
        drawn = from_lines(lines, _listed(kinds), bare=bare)[:situations]
        name, digest = harmless(lines.name), hashlib.sha256(read_text(lines).encode()).hexdigest()
        source = {"wordings": None, "lines": {"file": name, "digest": digest, "bare": bare}}
        title = f"{'bare ' * bare}lines from your file {name} (not our wordings), simulated"
    else:
        wordings, count = wordings or "scoring", situations or SITUATIONS
        templates, chosen = load_wordings(wordings), _listed(kinds)
        drawn = list(
            generator.situations(
                count, templates, seed, chosen, declared=settings.kinds, cues=with_cues
            )
        )
        source, title = {"wordings": wordings}, f"simulated situations, {wordings} wordings"
    drawn = [situation.at_level(level) for situation in drawn]
    title = f"{len(drawn)} {title}, seed {seed}" + f", {level}" * with_cues
    source |= {"seed": seed, "initiative": level}
    return hold(Benchmark(drawn, title, source, output, jobs, fresh), entered)


def _listed(given: list[str] | None) -> list[str]:
    """`--planner rules,llm` is `--planner rules --planner llm`."""
    return [name.strip() for names in given or () for name in names.split(",")]
