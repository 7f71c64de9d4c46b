"""The lines that the reader learns from: recorded talk, and sentences of our own."""

import re
import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import yaml

from lami_bt.planning.hybrid.encoder import (
    NO_ROLE,
    RECIPIENT,
    SAME_THING,
    TARGET,
    THING,
    split_words,
)

HERE = Path(__file__).parent
HELD_OUT = "KBG,KBL,KC2,KC3,KCH"
LONGEST_LINE = 24  # words; the labelled lines were chosen from those up to this length
_MARKED = re.compile(r"\[(.*?)\]|\((.*?)\)|<(.*?)>|([^[(<]+)")
_UTTERANCE = re.compile(r"(?:\*\w+:|\s)\s*([^•]*)")
_FORMULA = re.compile(r"\b(thank|thanks|ta|hello|hiya|bye|yes|yeah|no|know)\b", re.IGNORECASE)
_REQUESTS = ("bring", "pour", "put", "discard", "move_away")
_PUNCTUATION = ",.?!"


@dataclass(frozen=True)
class Word:
    text: str
    role: str = NO_ROLE


@dataclass(frozen=True)
class Example:
    clauses: Sequence[tuple[str, Sequence[Word]]]  # each with its act
    context: str = ""

    @property
    def words(self) -> list[Word]:
        return [word for _, words in self.clauses for word in words]


def marked(text: str) -> list[Word]:
    """Reads `Pour <Ada> [some tea] (into her cup)`."""
    words = []
    for match in _MARKED.finditer(text):
        role = (SAME_THING, TARGET, RECIPIENT, NO_ROLE)[(match.lastindex or 4) - 1]
        for index, word in enumerate(split_words(match[0])):
            words.append(Word(word, THING if (role, index) == (SAME_THING, 0) else role))
    return words


class Recordings:
    """The corpus's lines, by whether they were labelled. A family is how file names begin."""

    def __init__(self, folder: Path, families: Collection[str], nouns: Collection[str]) -> None:
        rows = (HERE / "labels.txt").read_text("utf-8").splitlines()
        labels = {source: rest for source, *rest in (r.split() for r in rows if r[0] != "#")}
        self.labelled: list[Example] = []
        others: dict[str, Example] = {}
        judged = set()
        for source, text, before in _utterances(folder, families):
            words, plain = marked(text), " ".join(re.findall(r"\w+", text.lower()))
            if source in labels:
                act, *roles = labels[source]
                words = list(map(Word, (w.text for w in words), roles[0])) if roles else words
                self.labelled += [Example([(act, words)], before)] * (act != "unclear")
                judged.add(plain)
            elif 3 <= len(text.split()) <= LONGEST_LINE and plain:
                others[plain] = Example([("remark", words)], before)
        # Every line with a request's cue words was labelled, so the rest is taken for talk.
        rest = {plain: line for plain, line in others.items() if plain not in judged}
        self.naming = [line for plain, line in rest.items() if set(plain.split()) & set(nouns)]
        self.chat = [line for plain, line in rest.items() if not _FORMULA.search(plain)]


def permitted(folder: Path) -> set[str]:
    """The other families are kept for scoring, and are never opened."""
    families = {path.name[:3] for path in folder.glob("*.cha")}
    return {family for family in families if zlib.crc32(family.encode()) % 2}


def table_nouns() -> set[str]:
    fillers = _fillers()
    return {name.split()[-1] for key in ("thing", "things", "stuff") for name in fillers[key]}


def _fillers() -> dict[str, list[str]]:
    return dict(yaml.safe_load((HERE / "words.yaml").read_bytes()))


def _utterances(folder: Path, families: Collection[str]) -> Iterator[tuple[str, str, str]]:
    """Each with its source and the two before it."""
    for path in sorted(p for p in folder.glob("*.cha") if p.name[:3] in families):
        said: list[str] = []
        for number, line in enumerate(path.read_text("utf-8", "replace").split("\n"), 1):
            if (found := _UTTERANCE.match(line)) and split_words(found[1]):
                text = re.sub(r"[][()<>]", " ", found[1]).strip()
                yield f"{path.stem}:{number}", text, " ".join(said[-2:])
                said.append(text)


class Mixer:
    """Draws a fresh epoch: blanks are filled anew, and lines are roughened as speech is."""

    def __init__(self, folder: Path, families: Collection[str], seed: int) -> None:
        self._random = Random(seed)
        self._fillers = _fillers()
        self._recordings = Recordings(folder, families, table_nouns())
        self._templates = list(_templates())

    def epoch(self) -> list[Example]:
        random, recordings = self._random, self._recordings
        meant = [line for line in recordings.labelled if line.clauses[0][0] != "remark"]
        own = [self._filled(*template) for template in self._templates * 2]
        requests = [e for e in own if len(e.clauses) == 1 and e.clauses[0][0] in _REQUESTS]
        lines = [
            *map(self._roughened, own),
            *(self._joined(*random.sample(requests, 2)) for _ in range(len(requests) // 8)),
            *recordings.labelled,
            *map(self._roughened, meant),
            *map(self._with_another_thing, meant * 2),
            *random.sample(recordings.naming, 2500),
            *random.sample(recordings.chat, 800),
        ]
        return [self._as_heard(line, own) for line in lines]

    def _fill(self, text: str) -> str:
        def filler(blank: re.Match[str]) -> str:
            return self._fill(self._random.choice(self._fillers[blank[1]]))

        return re.sub(r"{(\w+)}", filler, text)

    def _filled(self, act: str, template: str) -> Example:
        context, _, text = self._fill(template).rpartition(">>")
        clauses = (clause.partition(":") for clause in f"{act}:{text}".split("++"))
        return Example([(name.strip(), marked(words)) for name, _, words in clauses], context)

    def _roughened(self, line: Example) -> Example:
        """With fillers, a stammer, a name called out, or the end of some other talk before it."""
        random, clauses = self._random, [(act, list(words)) for act, words in line.clauses]
        (act, first), (_, last) = clauses[0], clauses[-1]
        if random.random() < 0.1 and (at := random.randrange(len(first))) + 1 < len(first):
            if first[at].role == NO_ROLE:
                first[at:at] = random.choice([[first[at]], [Word("er")], [Word("erm")]])
            elif first[at].role != THING:
                first.insert(at, Word("er", first[at].role))
        if random.random() < 0.3:
            first[:0] = marked(self._fill("{opening}"))
        elif random.random() < 0.08 and act in ("remark", "hint", "exists", "where", *_REQUESTS):
            first[:0] = random.choice(self._recordings.chat).words[-7:]
        if random.random() < 0.25:
            asks = act in _REQUESTS and random.random() < 0.6
            end = len(last) - (last[-1].text in _PUNCTUATION)
            last[end:end] = marked(self._fill("{asking_close}" if asks else "{close}"))
        return replace(line, clauses=clauses)

    def _joined(self, first: Example, second: Example) -> Example:
        (act, words), (next_act, more) = first.clauses[0], second.clauses[0]
        joiner = marked(self._fill("{joiner}"))
        return Example([(act, words), (next_act, [*joiner, *more])])

    def _with_another_thing(self, line: Example) -> Example:
        act, words = line.clauses[0]
        marks = [index for index, word in enumerate(words) if word.role in (THING, SAME_THING)]
        if len(marks) < 2 or marks[-1] - marks[0] >= len(marks):
            return self._roughened(line)
        thing = marked(self._fill("[{noun_phrase}]"))
        return replace(line, clauses=[(act, [*words[: marks[0]], *thing, *words[marks[-1] + 1 :]])])

    def _as_heard(self, line: Example, own: Sequence[Example]) -> Example:
        """Half come without punctuation. Most come without context, or with one that is no help."""
        random, context = self._random, line.context
        if not context and random.random() < 0.3:
            other = " ".join(word.text for word in random.choice(own).words)
            context = random.choice([other, self._fill("{robot_line}")])
        elif random.random() < 0.7 and len(line.words) > 5:
            context = ""
        if random.random() < 0.5:
            return replace(line, context=context)
        bare = [(a, [w for w in ws if w.text not in _PUNCTUATION] or ws) for a, ws in line.clauses]
        return Example(bare, context)


def _templates() -> Iterator[tuple[str, str]]:
    for path in sorted(HERE.glob("sentences/*.txt")):
        act = "remark"
        for row in map(str.strip, path.read_text("utf-8").splitlines()):
            if row.startswith("="):
                act = row[1:].strip()
            elif row and not row.startswith("#"):
                yield act, row
