"""The few current facts that let one reply decide. It stays short however full the table is.

It names each person by their part in the talk, and says of the robot nothing at all: a small model
takes any "cannot reach" that is not pinned on the listener for its own trouble.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, pairwise, takewhile

from lami_bt.planning import facts
from lami_bt.planning.rules.lexicon import Lexicon, Mention
from lami_bt.planning.rules.places import NEXT_TO_M, gap_m
from lami_bt.planning.rules.wording import MARKS
from lami_bt.robot.robot import Robot
from lami_bt.scene.events import Event
from lami_bt.scene.hindrance import busy, can_reach, hindrance, sight
from lami_bt.scene.names import name_words, plain_words
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ALL, ROBOT, Scene

MAX_OBJECTS = 10
MAX_SEARCHED = 300  # characters, as the search for names takes place within a tick


class Brief:
    def __init__(self, robot: Robot, *, english: bool = True) -> None:
        """In another language, finding no name in a sentence says nothing."""
        self._robot, self._lexicon, self._english = robot, Lexicon(robot.phrases), english

    def write(self, speech: Sequence[Event], earlier: Sequence[str]) -> str:
        """`earlier` are the lines before, which "it" or "the other one" may refer to."""
        scene, last = self._robot.scene, speech[-1]
        mentions = [mention for event in speech for mention in self._meant(event)]
        recent = {line: found for line in earlier if (found := self._mentions(line))}
        before = [thing for found in recent.values() for m in found for thing in m.things]
        refers_back = not mentions and bool(recent) and self._refers_back(last.words)
        if refers_back:  # to the last question, such as an offer, or else to how the turn began
            asked = [line for line in recent if line.endswith("?")]
            mentions = recent[asked[-1] if asked else next(iter(recent))]
        named: list[Object] = []
        unclear = []
        for mention in mentions:
            own = re.search(rf"\b(my|this) (\w+ )?{re.escape(mention.words)}", last.words.lower())
            held = [thing for thing in mention.things if own and thing.held_by == last.person]
            things = held or mention.things
            any_will_do = mention.several or self._many(mention, last)
            if mention.doubtful or (len(things) > 1 and not any_will_do):
                key = "doubtful" if mention.doubtful else "several"
                names = ", ".join(thing.name for thing in things[:MAX_OBJECTS])
                unclear.append(self._say(key, words=mention.words, objects=names))
            else:
                named += things
        many = any(len(m.things) > 1 and self._many(m, last) for m in mentions)
        if everything := last.addressee == ROBOT and self._has_word("everything", last):
            named = [*(o for o in scene.standing() if o.traits.takes or not o.fixed), *named]
        spared = self._spared(last) if many or everything else []
        named = [o for o in dict.fromkeys(named) if o not in spared][:MAX_OBJECTS]
        meant = [thing for mention in mentions for thing in mention.things]
        others = [o for o in _relevant(scene, last, [*meant, *before]) if o not in named]
        lines = [f"{self._say('heading')} {self._listing(others, named)}".strip(), *unclear]
        if named:
            told = [facts.details(self._robot, o.name, self._place(o, last)) for o in named]
            told += [name for name in _spoken_of(scene, last) if name != last.person]
            lines.append(
                self._say("named_before" if refers_back else "named", objects="; ".join(told))
            )
            lines += [self._say("has_text", object=o.name) for o in named if o.text]
            lines += [] if self._robot.arms.kinematics.arms else self._within_reach(named)
        elif not mentions and self._english and last.words:
            lines.append(self._say("none_named"))
        if many or everything:
            lines.append(self._say("several_meant"))
        if any(gesture.spot and not gesture.names for gesture in last.pointed):
            lines.append(self._say("spot"))
        for event in {(event.person, event.addressee): event for event in speech}.values():
            lines += self._people(event, named or meant[:MAX_OBJECTS], others)
        return "\n".join(dict.fromkeys(lines))

    def _say(self, key: str, **values: object) -> str:
        return self._robot.phrases(f"brief.{key}", **values)

    def _within_reach(self, things: Sequence[Object]) -> Iterator[str]:
        for name, person in self._robot.scene.persons.items():
            if near := [thing.name for thing in things if can_reach(person, thing)]:
                yield self._say("within_reach", person=name, objects=", ".join(near))

    def _mentions(self, text: str) -> list[Mention]:
        scene = self._robot.scene
        return self._lexicon.mentions(text[:MAX_SEARCHED], scene.objects.values(), [*scene.persons])

    def _meant(self, event: Event) -> list[Mention]:
        """What the words name. A gesture chooses among several, or stands in for a name."""
        objects, mentions = self._robot.scene.objects, self._mentions(event.words)
        for gesture in event.pointed or filter(None, [event.looked]):
            shown = tuple(objects[name] for name in gesture.names if name in objects)
            for index, mention in enumerate(mentions):
                if both := tuple(thing for thing in mention.things if thing in shown):
                    if not self._many(mention, event):
                        mentions[index] = replace(mention, things=both)
                    break
            else:
                if shown and (self._has_word("deictic", event) or not event.words):
                    mentions.insert(0, Mention(self._say("that"), shown, False))
        return mentions

    def _many(self, mention: Mention, event: Event) -> bool:
        """As "the dowels" and "every card" do, it means more than one."""
        return self._lexicon.is_plural(mention.words.split()) or self._has_word("many", event)

    def _spared(self, event: Event) -> list[Object]:
        """As the knife is in "put everything but the knife in the bin"."""
        listed = self._robot.phrases.words
        words = plain_words(event.words[:MAX_SEARCHED])
        after = dropwhile(lambda word: word not in listed("brief.but"), words)
        exception = " ".join(takewhile(lambda word: word not in listed("brief.towards"), after))
        return [thing for mention in self._mentions(exception) for thing in mention.things]

    def _has_word(self, key: str, event: Event) -> bool:
        listed = self._robot.phrases.words(f"brief.{key}")
        return not set(plain_words(event.words[:MAX_SEARCHED])).isdisjoint(listed)

    def _refers_back(self, text: str) -> bool:
        """As "pass it", "yes" and "the same" do, which have no noun of their own."""
        lexicon, words = self._lexicon, set(plain_words(text[:MAX_SEARCHED]))
        if not words.isdisjoint(self._robot.phrases.words("brief.pronouns")):
            return self._english
        marked = " ".join(lexicon.wording.sentences(text[:MAX_SEARCHED], [])).split()
        has_noun = any(
            lexicon.stem(word) in lexicon.known or (before[:1] == MARKS["determiners"])
            for before, word in pairwise(["", *marked])
            if word.isalnum()
            and not (lexicon.has("padding", [word]) or lexicon.has("stand_in", [word]))
        )
        cued = not words.isdisjoint(self._robot.phrases.words("brief.back"))
        return self._english and cued and not has_noun

    def _listing(self, others: Sequence[Object], named: Sequence[Object]) -> str:
        listed = ", ".join(facts.details(self._robot, o.name, short=bool(named)) for o in others)
        left_out = len(self._robot.scene.objects) - len(others) - len(named)
        more = f" {self._say('more', count=left_out)}" if left_out else ""
        return f"{listed}.{more}" if listed else more

    def _place(self, thing: Object, event: Event) -> str | None:
        """What hides it from someone who asks the robot, else what stands beside it."""
        scene = self._robot.scene
        asker = scene.persons.get(event.person) if event.addressee == ROBOT else None
        if asker and (cover := sight(scene, asker, thing).hidden_by):
            return self._say("behind", object=cover)
        beside = [o for o in scene.standing() if o != thing and gap_m(thing, o) <= NEXT_TO_M]
        nearest = min(beside, key=lambda other: gap_m(thing, other), default=None)
        return self._say("next_to", object=nearest.name) if nearest and not thing.held_by else None

    def _people(
        self, event: Event, named: Sequence[Object], others: Sequence[Object]
    ) -> Iterator[str]:
        scene = self._robot.scene
        for name in dict.fromkeys([event.person, *_spoken_of(scene, event)]):
            if name in scene.persons and busy(scene, scene.persons[name]):
                yield self._say("busy", person=name)
        listeners = [n for n in scene.persons if n != event.person and event.addressee in (n, ALL)]
        if named and listeners:
            yield self._ability(event, listeners, named)
        elif listeners:
            yield from (
                facts.situation(self._robot, n, [o.name for o in others]) for n in listeners
            )

    def _ability(self, event: Event, listeners: list[str], things: Sequence[Object]) -> str:
        """Whether the things can be had without the robot, told of the least hindered listener."""
        scene = self._robot.scene
        found = {n: [(hindrance(scene, scene.persons[n], o), o) for o in things] for n in listeners}
        name = min(found, key=lambda n: sum(bool(hindered) for hindered, _ in found[n]))
        obstacles = sorted(
            (pair for pair in found[name] if pair[0]), key=lambda p: not p[0].hidden_by
        )
        if not obstacles:
            return self._say("able", person=name)
        asker = scene.persons.get(event.person)
        if asker and not any(hindrance(scene, asker, thing) for thing in things):
            return self._say("at_hand", person=event.person)
        obstacle, thing = obstacles[0]
        key = "hidden" if obstacle.hidden_by else "occupied" if obstacle.busy else "far"
        what = thing.name if len(things) > 1 else self._say("it")
        return self._say(key, person=name, object=what, occluder=obstacle.hidden_by)


def _spoken_of(scene: Scene, event: Event) -> list[str]:
    words = set(plain_words(event.words))
    return [n for n in scene.persons if n != event.addressee and words.issuperset(name_words(n))]


def _relevant(scene: Scene, speech: Event, mentioned: Sequence[Object]) -> list[Object]:
    """What was mentioned, then what is held, then what is closest to the speaker."""
    things = list(scene.objects.values())
    if len(things) <= MAX_OBJECTS:
        return things
    speaker = scene.locate(speech.person) or (0.0, 0.0, 0.0)
    names = [thing.name for thing in mentioned]
    kinds = [thing.kind for thing in mentioned]

    def rank(thing: Object) -> tuple[int, bool, float]:
        # A word that fits few objects says more than one that fits many.
        fits = kinds.count(thing.kind) if thing.name in names else len(kinds) + 1
        return fits, thing.held_by is None, math.dist(speaker, thing.at)

    return sorted(things, key=rank)[:MAX_OBJECTS]
