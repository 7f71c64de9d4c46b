"""Draws situations from a seed: the kinds in turn, and each kind's variants in turn."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from itertools import cycle, islice
from random import Random

from lami_bt.bench import dialogues, fetching, talking
from lami_bt.bench.draft import Draft, Recipe, Wordings
from lami_bt.bench.situation import Situation
from lami_bt.bench.table import NoRoom
from lami_bt.errors import LamiError, UnknownName
from lami_bt.scene.names import resolve

INDIRECT = "indirect"
KINDS: Mapping[str, tuple[Recipe, ...]] = {
    "unhindered": (
        fetching.addressee_can_help,
        fetching.asker_can_reach,
        fetching.addressee_holds_a_glass,
        fetching.one_of_all_can_help,
        fetching.bystander_is_busy,
    ),
    "busy": (fetching.addressee_is_busy,),
    "out_of_reach": (fetching.addressee_cannot_reach,) * 2 + (fetching.nobody_can_reach,),
    "hidden": (fetching.addressee_cannot_see,),
    "asked_directly": (fetching.robot_is_asked,) * 2 + (fetching.asker_is_busy,),
    "third_person": (
        fetching.robot_is_to_pass_it_on,
        fetching.addressee_can_pass_it_on,
        fetching.addressee_cannot_pass_it_on,
    ),
    "where_is": (talking.neither_sees_it, talking.addressee_sees_it, talking.robot_is_asked_where),
    "pouring": (
        fetching.addressee_cannot_pour,
        fetching.addressee_can_pour,
        fetching.robot_is_to_pour,
    ),
    "statement": (
        talking.false_denial,
        talking.true_presence,
        talking.false_location,
        talking.true_denial,
        talking.false_presence,
        talking.true_location,
    ),
    "ambiguous": (dialogues.two_bottles, dialogues.two_glasses),
    "impossible": (talking.no_such_object, talking.beyond_the_robot, talking.no_such_drink),
    INDIRECT: (dialogues.thirst, dialogues.bland_food, dialogues.without_sugar, dialogues.hunger),
    "small_talk": (
        talking.mention,
        talking.thanks,
        talking.refusal,
        talking.chat,
        talking.no_request_to_the_robot,
    ),
    "follow_up": (
        dialogues.another_object,
        dialogues.pronoun,
        dialogues.taken_back,
        dialogues.same_drink,
    ),
}
# These come up twice as often: one has a figure of its own, and the other tests for unwanted help.
_DOUBLED = (INDIRECT, "small_talk")


def situations(
    count: int, wordings: Wordings, seed: int = 0, kinds: Collection[str] = ()
) -> Iterator[Situation]:
    """A larger count only adds situations, and a choice of kinds only leaves some out."""
    try:
        chosen = {resolve(kind, KINDS, "kind") for kind in kinds} or set(KINDS)
    except UnknownName as error:
        raise LamiError(f"--kind: {error}") from None
    drawn: Counter[str] = Counter()
    for kind in islice(cycle(k for k in (*KINDS, *_DOUBLED) if k in chosen), count):
        drawn[kind] += 1
        yield _draw(kind, drawn[kind], wordings, seed)


def _draw(kind: str, number: int, wordings: Wordings, seed: int) -> Situation:
    name, recipe = f"{kind}-{number}", KINDS[kind][(number - 1) % len(KINDS[kind])]
    # With the wordings in the seed, the tables for scoring are not those for tuning either.
    random = Random(f"{seed} {name} {wordings.fetch[0]}")
    while True:
        with suppress(NoRoom):
            draft = Draft(random, wordings)
            exchanges = tuple(recipe(draft))
            draft.finish()
            scene, holding = draft.table.scene, tuple(draft.holding)
            return Situation(name, kind, recipe.__name__, scene, holding, exchanges)
