"""One situation in the making: its cast, its table and its sentences."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from random import Random

from lami_bt.scene.events import Utterance
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ALL, ROBOT
from lami_bt.study.bench.situation import Exchange
from lami_bt.study.bench.stock import EVERYDAY, STOCK, Item, Role
from lami_bt.study.bench.table import NoRoom, Placement, Table
from lami_bt.study.bench.wordings import Templates, Wordings
from lami_bt.study.scenario_file import Expectation

Recipe = Callable[["Draft"], list[Exchange]]
_WITHIN_REACH = Placement(True, None)


class Draft:
    """Any step may raise NoRoom. The situation is then drawn again."""

    def __init__(self, random: Random, wordings: Wordings) -> None:
        self.random, self.wordings = random, wordings
        self.table = Table(random, random.randint(2, 4))
        self.asker, self.addressee, *self.others = self.table.scene.persons
        self.holding: list[tuple[str, str]] = []
        self._stock = list(STOCK)

    @property
    def third(self) -> str:
        if not self.others:
            raise NoRoom
        return self.others[0]

    def take(self, *roles: Role, such_that: Callable[[Item], object] = bool) -> Item:
        """An item that will be on the table only if it is put there."""
        fitting = [i for i in self._stock if i.role in (roles or EVERYDAY) and such_that(i)]
        item = self.random.choice(fitting)
        self._stock.remove(item)
        return item

    def leave_out(self, unwanted: Callable[[Item], object]) -> None:
        self._stock = [item for item in self._stock if not unwanted(item)]

    def lay(self, views: Mapping[str, Placement], *roles: Role) -> Item:
        item = self.take(*roles)
        self.table.put(item, views)
        return item

    def hide(self, views: Mapping[str, Placement]) -> tuple[Item, Item]:
        """An item, and what covers it."""
        item, cover = self.take(), self.take("cover")
        self.table.cover(cover, self.table.put(item, views))
        return item, cover

    def hand(self, person: str, item: Item) -> Object:
        self.holding.append((person, item.name))
        return self.table.put(item, {person: _WITHIN_REACH}, for_robot=False)

    def occupy(self, person: str) -> None:
        """With a phone, a knife, or something in each hand."""
        if self.random.random() < 0.75:
            self.hand(person, self.take("tool"))
        else:
            for _ in range(2):
                self.hand(person, self.take("food", "other"))

    def finish(self) -> None:
        """Adds objects that have no part in the situation, where there is room for them."""
        for _ in range(self.random.randint(1, 4)):
            with suppress(NoRoom):
                self.table.put(self.take(), {}, for_robot=False)
        self.table.check_sight()

    def say(
        self,
        templates: Templates,
        to: str,
        about: Item | None = None,
        *,
        speaker: str | None = None,
        **words: str,
    ) -> Utterance:
        if about:
            called = self.random.choice(about.called)
            words = {"thing": called, "stuff": about.called[0], "word": about.word} | words
        template = self.random.choice([t for t in templates if to != ALL or "{to}" not in t])
        text = template.format(to="Robot" if to == ROBOT else to, **words)
        text = text[0].upper() + text[1:] if template[0] == "{" else text
        return Utterance(speaker or self.asker, text, to)


def silence(*said: Utterance) -> Exchange:
    """The robot may answer what is said to it, but must not move."""
    addressed = any(utterance.addressee == ROBOT for utterance in said)
    return Exchange(
        said, "nothing", (Expectation(arms_rest=True) if addressed else Expectation(silent=True),)
    )


def words(said: Utterance, *any_of: str) -> Exchange:
    """The robot speaks, with one of these words if any are given. It may point."""
    mentions = ["|".join(any_of)] if any_of else []
    return Exchange((said,), "words", (Expectation(speaks=True, mentions=mentions),))


def delivery(said: Utterance, item: Item, to: str | None = None, *, busy: bool = False) -> Exchange:
    to = to or said.speaker
    how = {"sets_down" if busy else "delivers": {item.name: to}}
    return _help(said, how, item, to)


def filling(said: Utterance, drink: Item, glass: Item) -> Exchange:
    return _help(said, {"fills": {glass.name: drink.called[0]}}, drink, said.speaker, glass)


def _help(
    said: Utterance, how: Mapping[str, object], item: Item, to: str, glass: Item | None = None
) -> Exchange:
    uninvited = {} if said.addressee == ROBOT else {"explains_first": True}
    moved = frozenset(each.name for each in (item, glass) if each)
    return Exchange((said,), "help", (Expectation.model_validate({**how, **uninvited}),), moved, to)
