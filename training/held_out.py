"""Prints the held-out families' lines that name a table's thing, for `lami bench --lines`."""

import argparse
import json
from pathlib import Path
from random import Random

from lami_bt.planning.hybrid.encoder import RECIPIENT, SAME_THING, THING
from training.examples import HELD_OUT, Recordings, table_nouns

LABELS = {"bring": "request", "hint": "hint", "exists": "hint", "remark": "lookalike"}
TALK_LINES = 400


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.held_out", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the CABNC's folder data/cabnc_chat-v0.1")
    nouns = table_nouns() - {"can", "bit"}  # which in talk are hardly ever things
    recordings = Recordings(parser.parse_args().corpus, HELD_OUT.split(","), nouns)
    lines = [(LABELS.get(line.clauses[0][0]), line.words) for line in recordings.labelled]
    lines += [("talk", line.words) for line in Random(0).sample(recordings.naming, TALK_LINES)]
    for label, words in lines:
        wanted = [word for word in words if word.role in (THING, SAME_THING)]
        asked = label in ("request", "hint")
        named = [w.text.lower() for w in (wanted if asked else words) if w.text.lower() in nouns]
        # The bench's asker wants the thing for themselves.
        if label and named and all(word.role != RECIPIENT for word in words):
            objects = named[-1:] if asked else list(dict.fromkeys(named))[:4]
            text = " ".join(word.text for word in words)
            for mark in ",.?!":
                text = text.replace(f" {mark}", mark)
            print(json.dumps({"text": text, "label": label, "objects": objects}))


if __name__ == "__main__":
    main()
