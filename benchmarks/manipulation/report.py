"""The rows that the arms' benchmarks print."""

from benchmarks.manipulation.execution import Result

Row = tuple[str, str, bool | None]  # what, the figure, and whether it meets its target


def printed(rows: list[Row]) -> bool:
    """Whether a target was missed."""
    for what, figure, met in rows:
        print(f"{'' if met is None else 'met' if met else 'MISSED':7}{what:52}{figure}", flush=True)
    return any(met is not None and not met for _, _, met in rows)


def share(results: list[Result]) -> str:
    done = sum(result.done for result in results)
    return f"{done} of {len(results)} ({done / max(len(results), 1):.1%})"
