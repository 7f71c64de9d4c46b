"""Small and flat things, many after another: into a tray or a bin, onto a pile, beside, at a spot.

    python benchmarks/placing.py [--tables 5] [--seed 0]

Each table has twelve things of one declared kind. One reply asks for all twelve moves, and the
scenario judge's rules say which were made. The baseline is the same with a built-in kind.
"""

import argparse
import random
from collections import Counter

from lami_bt.scenario.expect import Expectation
from lami_bt.scenario.expectations import Bookmark, findings
from lami_bt.scenario.layout import gap_m
from lami_bt.scene.kinds import Kind
from lami_bt.scene.objects import Object, yawed
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene
from lami_bt.testing import Call, Rig

COUNT = 12
KINDS = {
    "shaker": None,
    "dowel": Kind(size=(0.04, 0.008, 0.008)),
    "die": Kind(size=(0.016, 0.016, 0.016)),
    "chip": Kind(size=(0.039, 0.039, 0.0033), round=True, takes="on"),
    "card": Kind(size=(0.088, 0.063, 0.003), takes="on"),
    "booklet": Kind(size=(0.105, 0.074, 0.005), takes="on"),
}
TASKS = ("tray", "bin", "pile", "beside", "at", "hand")


def table(kind: str, task: str, draw: random.Random) -> Scene:
    def anywhere(name: str, kind: str, scene: Scene) -> Scene:
        while True:
            at, yaw = (draw.uniform(-0.25, 0.2), draw.uniform(-0.45, 0.45)), draw.uniform(0, 6.3)
            thing = Object.of_kind(name, kind, at, rotation=yawed(yaw), declared=KINDS.get(kind))
            if all(gap_m(thing, other) > 0.04 for other in scene.objects.values()):
                return scene.with_(thing)

    scene = anywhere("target", task if task in ("tray", "bin") else kind, Scene())
    for number in range(COUNT):
        scene = anywhere(f"thing_{number}", kind, scene)
    return scene.with_(Person("Ada", (0.0, -0.8)))


def moves(task: str, spot: list[float]) -> list[tuple[Call, Expectation]]:
    """There is room for only a few beside one thing or at one spot, and Ada has two hands."""
    on, ada = {"target_name": "target"}, {"person_name": "Ada"}
    tool, arguments, key, value, count = {
        "beside": ("put_object_beside", on, "puts_beside", "target", 2),
        "at": ("put_object_where_person_points", ada, "puts_at", spot, 1),
        "hand": ("hand_object_over_to_person", ada, "hands_over", "Ada", 2),
    }.get(task, ("put_object_on_object", on, "puts", "target", COUNT))
    return [
        (Call(tool, {"object_name": name, **arguments}), Expectation(**{key: {name: value}}))
        for name in (f"thing_{number}" for number in range(count))
    ]


def play(kind: str, task: str, draw: random.Random) -> Counter[str]:
    """After a failure, the moves behind it are asked for again."""
    counts: Counter[str] = Counter()
    with Rig(table(kind, task, draw)) as rig:
        spot = [draw.uniform(-0.25, 0.2), draw.uniform(-0.45, 0.2)]
        if task == "at":
            rig.room.points("Ada", tuple(spot))
            rig.settle()
        began, asked = Bookmark(rig.room, [], 0.0), moves(task, spot)
        left = [call for call, _ in asked]
        while left:
            rig.script.reply(*left, Call("stop"))
            rig.hears("Ada -> Robot: If you would.")
            rig.tick_until(lambda: rig.session.waits_for_people, seconds=600)
            turn = rig.session.context.conversation.current.exchanges[0]
            causes = [turn.results[call.id].cause for call in turn.calls[:-1]]
            counts.update(cause for cause in causes if cause not in (None, "skipped"))
            left = [call for call, cause in zip(left, causes, strict=True) if cause == "skipped"]
        seen = began.since()
    counts["asked"] = len(asked)
    counts["made"] = sum(found.holds for _, expect in asked for found in findings(expect, seen))
    counts["dropped"] = sum(effect.kind == "drops" for effect in seen.effects)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--tasks", nargs="+", choices=TASKS, default=TASKS)
    options = parser.parse_args()
    for kind in options.kinds:
        for task in options.tasks:
            if task == "pile" and not getattr(KINDS[kind], "takes", None):
                continue
            counts: Counter[str] = Counter()
            for seed in range(options.seed, options.seed + options.tables):
                counts += play(kind, task, random.Random(f"{kind} {task} {seed}"))
            made, asked = counts.pop("made", 0), counts.pop("asked")
            print(f"{kind:8} {task:7} {made:3} of {asked:3}  {dict(counts) or ''}", flush=True)


if __name__ == "__main__":
    main()
