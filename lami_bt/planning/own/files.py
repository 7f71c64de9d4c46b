"""Finds the planners in a profile's files without running them: the tree's process never does."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from lami_bt.errors import BadFile, Mistakes
from lami_bt.files.scripts import blaming
from lami_bt.files.text import read_text
from lami_bt.planning.kind import PlannerKind, planner


def with_own_planners(
    built_in: Mapping[str, PlannerKind], paths: Iterable[Path], found: Mistakes
) -> dict[str, PlannerKind]:
    """None replaces another, or a record would not say which one ran."""
    kinds = {name.lower(): kind for name, kind in built_in.items()}
    for path in paths:
        with found.noted():
            for kind in _declared_in(path):
                if (other := kinds.setdefault(kind.name.lower(), kind)) is not kind:
                    where = "built in" if other.function else f"at {other.path}:{other.line}"
                    text = f"A planner named {other.name} is already {where}. Rename this function."
                    raise BadFile(path, text, kind.line)
    return {kind.name: kind for kind in kinds.values()}


def _declared_in(path: Path) -> Iterator[PlannerKind]:
    source = read_text(path)
    with blaming(path):
        module = ast.parse(source, str(path))
    aliases = (node for node in ast.walk(module) if isinstance(node, ast.alias))
    spellings = {planner.__name__, *(a.asname for a in aliases if a.name == planner.__name__)}
    functions = [n for n in module.body if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef)]
    marked = [f for f in functions if any(_name(d) in spellings for d in f.decorator_list)]
    if not marked:
        raise BadFile(
            path,
            "It has no planner. Write @planner above a function at the top level, or begin the "
            "file's name with _ if it only helps one.",
            functions[-1].lineno if functions else 1,
        )
    for function in marked:
        hint = f"from {path}. See --planner."
        yield PlannerKind(function.name, path=path, line=function.lineno, hint=hint)


def _name(decorator: ast.expr) -> str:
    """`planner` for `lami_bt.planner()`."""
    return ast.unparse(decorator).partition("(")[0].rpartition(".")[2]
