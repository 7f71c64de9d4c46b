"""Draws situations from a seed: the kinds in turn, and each kind's variants in turn."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import cycle, islice
from random import Random

from lami_bt.bench import dialogues, fetching, gesturing, talking
from lami_bt.bench.draft import Draft, Recipe, Wordings
from lami_bt.bench.situation import Situation
from lami_bt.bench.stock import Item, stock_with
from lami_bt.bench.table import NoRoom
from lami_bt.errors import LamiError, UnknownName
from lami_bt.scene.kinds import Kinds
from lami_bt.scene.names import resolve

INDIRECT, DECLARED = "indirect", "declared_kinds"
CUES = ("need", "no_need", "pointing")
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
    DECLARED: (
        fetching.robot_is_asked,
        fetching.addressee_is_busy,
        fetching.addressee_can_help,
        fetching.robot_is_to_pass_it_on,
        talking.robot_is_asked_where,
        talking.mention,
    ),
    "need": (
        gesturing.strain_accepted,
        gesturing.search_declined,
        gesturing.refill_accepted,
        gesturing.strain_declined,
        gesturing.search_accepted,
        gesturing.refill_declined,
        gesturing.strain_ignored,
        gesturing.bystander_says_yes,
    ),
    "no_need": (
        gesturing.stretching,
        gesturing.gesturing_while_talking,
        gesturing.reaching_within_reach,
        gesturing.holding_up_a_full_glass,
        gesturing.pointing_in_silence,
        gesturing.looking_around,
        gesturing.drinking,
    ),
    "pointing": (
        gesturing.that_one,
        gesturing.put_it_there,
        gesturing.that_one_overheard,
        gesturing.that_one_without_pointing,
    ),
}
# These come up twice as often: one has a figure of its own, and the other tests for unwanted help.
_DOUBLED = (INDIRECT, "small_talk")


def situations(
    count: int,
    wordings: Wordings,
    seed: int = 0,
    kinds: Collection[str] = (),
    *,
    declared: Kinds | None = None,
    cues: bool = False,
) -> Iterator[Situation]:
    """A larger count only adds situations, and a choice of kinds only leaves some out.

    Without a choice, cues come up if they are asked for, and declared kinds if there are some.
    """
    unasked = {*(() if cues else CUES), *(() if declared else [DECLARED])}
    try:
        chosen = {resolve(kind, KINDS, "kind") for kind in kinds} or KINDS.keys() - unasked
    except UnknownName as error:
        raise LamiError(f"--kind: {error}") from None
    drawn: Counter[str] = Counter()
    stock = stock_with(declared or {})
    for kind in islice(cycle(k for k in (*KINDS, *_DOUBLED) if k in chosen), count):
        drawn[kind] += 1
        yield _draw(kind, drawn[kind], wordings, seed, stock)


def _draw(
    kind: str, number: int, wordings: Wordings, seed: int, stock: Sequence[Item]
) -> Situation:
    name, recipe = f"{kind}-{number}", KINDS[kind][(number - 1) % len(KINDS[kind])]
    # With the wordings in the seed, the tables for scoring are not those for tuning either.
    random = Random(f"{seed} {name} {wordings.fetch[0]}")
    while True:
        with suppress(NoRoom):
            draft = Draft(random, wordings, stock)
            draft.wants_declared = kind == DECLARED
            exchanges = tuple(recipe(draft))
            draft.finish()
            scene, holding = draft.table.scene, tuple(draft.holding)
            return Situation(name, kind, recipe.__name__, scene, holding, exchanges)
