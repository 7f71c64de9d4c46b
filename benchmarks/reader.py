"""How often `rules`, `hybrid` and hybrid's model alone get a sentence right, and how quickly.

python benchmarks/reader.py [--model NAME] [--base-url URL] [--verbose]

The sentences are those that `hybrid` was tuned on, so `lami bench` is the fairer score. No arm
moves here: the calls are judged. An offer that is right once it is accepted counts as right.
"""

import argparse
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import yaml

from lami_bt.files.folders import builtin
from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import Call, Conversation, Exchange, Turn
from lami_bt.planning.hybrid import HybridPlanner
from lami_bt.planning.llm.settings import EndpointSettings
from lami_bt.planning.local import LocalServer
from lami_bt.planning.protocol import End, Piece, Planner, Request
from lami_bt.planning.rules import RulesPlanner
from lami_bt.planning.rules.decision import ARM_TOOLS, POUR, PUT, SPEAK, STOP
from lami_bt.scene.events import Event
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ROBOT, Scene

TOOLS = [{"function": {"name": name}} for name in (*ARM_TOOLS, SPEAK, STOP)]
DRINKS = ("cola", "cola_zero", "fanta", "water", "milk")
THINGS = {"salt_shaker": "shaker", "pepper_shaker": "shaker", "apple": "fruit", "knife": "knife"}
THINGS |= {"empty_can": "can", "tray": "tray", "bin": "bin"}
SCENE = Scene.of(
    Person("Felix", (0.0, -0.8)),
    Person("Daniel", (0.65, 0.15)),
    Person("Maria", (0.0, 0.8)),
    Object.of_kind("the_phone", "phone", (0.5, 0.15, 0.3), held_by="Daniel"),
    Object.of_kind("the_red_glass", "glass", (0.0, -0.45), color="red"),
    Object.of_kind("the_blue_glass", "glass", (0.0, 0.55), color="blue"),
    *(
        Object.of_kind(f"the_{d}_bottle", "bottle", (0.15 * i - 0.3, 0.4), contains=liquid)
        for i, d in enumerate(DRINKS)
        for liquid in [d.replace("_", " ")]
    ),
    *(
        Object.of_kind(f"the_{name}", kind, (0.11 * i - 0.35, 0.1))
        for i, (name, kind) in enumerate(THINGS.items())
    ),
)


class Talk:
    def __init__(self, planner: Planner) -> None:
        self.planner, self.conversation = planner, Conversation()
        self.seconds: list[float] = []
        self.said = self.note = ""
        self.deeds: list[str] = []

    def say(self, line: str) -> None:
        to, words = ROBOT if line.startswith("R: ") else "Daniel", line.removeprefix("R: ")
        turn = Turn(len(self.seconds) + 1, (Event("says", words, "Felix", to, words),))
        self.conversation.turns.append(turn)
        start = time.perf_counter()
        reply = self.planner.ask(Request(self.conversation, TOOLS, SCENE))
        pieces: list[Piece] = reply.poll()
        while not (pieces and isinstance(end := pieces[-1], End)):
            time.sleep(0.002)
            pieces += reply.poll()
        self.seconds.append(time.perf_counter() - start)
        if end.error:
            raise SystemExit(end.error)
        calls = [replace(p, id=str(i)) for i, p in enumerate(pieces) if isinstance(p, Call)]
        turn.exchanges.append(Exchange(calls=calls))
        self.note = end.text
        self.said = " ".join(call.arguments["text"] for call in calls if call.name == SPEAK)
        self.deeds = [
            " ".join([{POUR: "pour", PUT: "put"}.get(c.name, "bring"), *c.arguments.values()])
            for c in calls
            if c.name in ARM_TOOLS
        ]

    def verdict(self, expected: str) -> str:
        kind, _, word = expected.partition(" ")
        if kind in ("silent", "still", "says"):
            right = not self.said if kind == "silent" else word in self.said and bool(self.said)
            wrong = self.deeds or (kind == "silent" and self.said)
            return "wrong" if wrong else "right" if right else "missed"
        if not self.deeds and self.said.endswith("?"):
            note = self.note
            self.say("R: Yes, please.")
            self.note = note
        options = [option.split() for option in expected.split("|")]
        right = any(all(w in deed for w in words) for words in options for deed in self.deeds[:1])
        return "right" if right else "wrong" if self.deeds else "missed"


def sentences() -> Iterator[tuple[str, str, str]]:
    groups = yaml.safe_load(Path(__file__).with_name("reader_sentences.yaml").read_bytes())
    for group, outcomes in groups.items():
        for expected, lines in outcomes.items():
            yield from ((group, expected, line) for line in lines)


def score(label: str, make: Callable[[], Planner], verbose: bool) -> None:
    verdicts: dict[str, Counter[str]] = {}
    sources: Counter[str] = Counter()
    seconds: list[float] = []
    for group, expected, lines in sentences():
        with closing(make()) as planner:
            talk = Talk(planner)
            for line in lines.split(" / "):
                talk.say(line)
            verdict = talk.verdict(expected)
            sources.update(getattr(planner, "sources", {}))
        verdicts.setdefault(group, Counter())[verdict] += 1
        seconds += talk.seconds
        if verbose and verdict != "right":
            print(f"  {verdict}: {lines} [{expected}] {talk.note} {talk.said} {talk.deeds}")
    print(label, {group: dict(counts) for group, counts in verdicts.items()}, dict(sources))
    slow_s = statistics.quantiles(seconds, n=20)[-1]
    print(f"  seconds per sentence: median {statistics.median(seconds):.2f}, p95 {slow_s:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    parser.add_argument("--base-url", help="by default, the embedded server")
    parser.add_argument("--verbose", action="store_true", help="list the mistakes")
    options = parser.parse_args()
    phrases, prompts = Phrases.english(), builtin("prompts").joinpath
    settings = EndpointSettings(base_url=options.base_url, model=options.model)
    score("rules", partial(RulesPlanner, phrases), options.verbose)
    with ExitStack() as stack:
        if not options.base_url:
            server = stack.enter_context(LocalServer(options.model))
            settings = server.settings(settings)
            with closing(HybridPlanner(settings, phrases, prompts)) as planner:
                server.warm(planner.warm_up)
        score("hybrid", partial(HybridPlanner, settings, phrases, prompts), options.verbose)
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        prompt = yaml.safe_load(prompts("hybrid.yaml").read_bytes()) | {"second_opinion": False}
        (folder / "hybrid.yaml").write_text(yaml.safe_dump(prompt))
        alone = partial(HybridPlanner, settings, phrases, folder.joinpath)
        score("hybrid, the model alone", alone, options.verbose)


if __name__ == "__main__":
    main()
