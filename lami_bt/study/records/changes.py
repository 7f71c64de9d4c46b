"""A record's `poses` lines have only what has changed. What has gone is null."""

from typing import Any

from lami_bt.stream import Line

PARTS = ("objects", "persons", "arms", "head_deg")


def changes(before: Line, now: Line) -> Line:
    line = {key: value for key, value in now.items() if key not in PARTS}
    for part in PARTS:
        old, new = before.get(part, {}), now[part]
        if new is not old:
            changed = {name: entry for name, entry in new.items() if old.get(name) != entry}
            if changed := changed | dict.fromkeys(old.keys() - new.keys()):
                line[part] = changed
    return line


def applied(before: Line, changed: Line) -> Line:
    def merged(part: str) -> dict[str, Any]:
        old: dict[str, Any] = before.get(part, {})
        if part not in changed:
            return old
        return {name: entry for name, entry in (old | changed[part]).items() if entry is not None}

    return changed | {part: merged(part) for part in PARTS}
