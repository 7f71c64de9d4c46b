"""The built-in reader's time and memory, beside those of the grammar.

python -m benchmarks.reader

Each reads the same model-written sentences, with the line before as context. `lami bench` says
how often they are right.
"""

import statistics
import time
from collections.abc import Callable
from itertools import pairwise

import psutil

from lami_bt.bench.draft import load_wordings
from lami_bt.bench.generator import situations
from lami_bt.phrases import Phrases
from lami_bt.planning.hybrid.built_in import BuiltInReader
from lami_bt.planning.hybrid.encoder import Encoder, fetch_base_model
from lami_bt.planning.hybrid.judgement import by_grammar
from lami_bt.planning.hybrid.sentence import Sentence
from lami_bt.planning.rules import Reader
from lami_bt.planning.rules.lexicon import Lexicon
from lami_bt.scene.events import Event


def sentences(phrases: Phrases) -> list[Sentence]:
    lexicon = Lexicon(phrases)
    said = [
        (situation.scene, line)
        for situation in situations(300, load_wordings("tuning"))
        for line in situation.exchanges[0].said
    ]
    return [
        Sentence(
            phrases,
            lexicon,
            scene,
            Event("says", line.words, line.speaker, line.addressee, line.words),
            before.words,
        )
        for (_, before), (scene, line) in pairwise(said)
    ]


def measure(label: str, load: Callable[[], Callable[[Sentence], object]], phrases: Phrases) -> None:
    lines, process = sentences(phrases), psutil.Process()
    before, began = process.memory_info().rss, time.perf_counter()
    read, times_ms = load(), []
    loaded_s = time.perf_counter() - began
    for sentence in lines:
        began = time.perf_counter()
        read(sentence)
        times_ms.append(1000 * (time.perf_counter() - began))
    print(
        f"{label}: loads in {loaded_s:.2f} s and adds "
        f"{(process.memory_info().rss - before) / 1e6:.0f} MB. {len(lines)} readings: median "
        f"{statistics.median(times_ms):.1f} ms, p99 "
        f"{statistics.quantiles(times_ms, n=100)[-1]:.1f} ms, worst {max(times_ms):.1f} ms."
    )


def main() -> None:
    phrases = Phrases.english()
    fetch_base_model()

    def grammar() -> Callable[[Sentence], object]:
        reader = Reader(phrases)
        return lambda sentence: by_grammar(reader, sentence)

    measure("The grammar", grammar, phrases)
    measure("The built-in reader", lambda: BuiltInReader(Encoder(), phrases).read, phrases)


if __name__ == "__main__":
    main()
