"""Trains the built-in reader, and calibrates it on families of the corpus that it has not seen."""

import argparse
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import torch
from scipy.optimize import minimize_scalar
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from lami_bt.planning.hybrid import encoder
from training.examples import HELD_OUT, Example, Mixer, Recordings, permitted
from training.network import Network, Weights, base_weights, export

BATCH, LEARNING_RATE = 48, 1.5e-3


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the CABNC's folder data/cabnc_chat-v0.1")
    parser.add_argument("--hold-out", default=HELD_OUT, help="families, separated by commas")
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=encoder.NETWORK)
    given = parser.parse_args()
    families, held_out = permitted(given.corpus), set(given.hold_out.split(","))
    if not held_out < families:
        parser.error(f"{given.corpus} needs .cha files of {given.hold_out}, and of other families.")

    torch.manual_seed(given.seed)
    base, tokenizer = base_weights(), encoder.load_tokenizer()
    network, mixer = Network(base), Mixer(given.corpus, families - held_out, given.seed)
    epochs = [list(_batches(mixer.epoch(), tokenizer, Random(n))) for n in range(given.epochs)]
    _train(network, base, epochs)
    unseen = Recordings(given.corpus, held_out, ()).labelled
    _calibrate(network, base, _batches([Example(e.clauses) for e in unseen], tokenizer, Random(0)))
    export(network, base, given.output)


class _Batch:
    def __init__(self, examples: Sequence[Example], tokenizer: Tokenizer) -> None:
        tokens, segments, places, roles, clauses = [], [], [], [], []
        acts: list[int] = []
        for row, example in enumerate(examples):
            words, context = [w.text for w in example.words], encoder.split_words(example.context)
            ids, types, firsts = encoder.tokenised(tokenizer, words, context)
            tokens.append(torch.tensor(ids))
            segments.append(torch.tensor(types))
            places += [(row, first) for first in firsts]
            for act, clause in example.clauses:
                roles += [encoder.ROLES.index(word.role) for word in clause]
                clauses += [len(acts)] * len(clause)
                acts.append(encoder.ACTS.index(act))
        self.tokens, self.segments = (pad_sequence(rows, True) for rows in (tokens, segments))
        self.rows, self.columns = torch.tensor(places).T
        self.roles, self.clauses, self.acts = map(torch.tensor, (roles, clauses, acts))
        begins = self.clauses != self.clauses.roll(1)
        self.breaks = (begins & (self.rows == self.rows.roll(1))).float()

    def logits(self, network: Network, base: Weights) -> tuple[Tensor, Tensor, Tensor]:
        """Of each clause's act, each word's role, and each word's beginning a clause."""
        outputs = network(self.tokens, self.segments, torch.tensor(1.0), base)
        acts, roles, breaks = (out[self.rows, self.columns].float() for out in outputs[:3])
        sums = torch.zeros(len(self.acts), acts.shape[1]).index_add(0, self.clauses, acts)
        return sums / self.clauses.bincount()[:, None], roles, breaks


def _batches(examples: list[Example], tokenizer: Tokenizer, random: Random) -> Iterator[_Batch]:
    """Each has lines of about one length, so that little of it is padding."""

    def length(example: Example) -> float:
        context = encoder.split_words(example.context)[-encoder.CONTEXT_WORDS :]
        return len(example.words) + len(context) + random.uniform(0, 3)

    examples = sorted(examples, key=length)
    starts = list(range(0, len(examples), BATCH))
    random.shuffle(starts)
    return (_Batch(examples[start : start + BATCH], tokenizer) for start in starts)


def _train(network: Network, base: Weights, epochs: list[list[_Batch]]) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, sum(map(len, epochs)), pct_start=0.08, anneal_strategy="linear"
    )
    halved = {k: v.bfloat16() if "dense" in k or "self" in k else v for k, v in base.items()}
    for number, batches in enumerate(epochs, 1):
        began, total = time.monotonic(), 0.0
        for batch in batches:
            with torch.autocast("cpu", torch.bfloat16):
                acts, roles, breaks = batch.logits(network, halved)
            loss = (
                functional.cross_entropy(acts, batch.acts, label_smoothing=0.02)
                + 2 * functional.cross_entropy(roles, batch.roles)
                + 4 * functional.binary_cross_entropy_with_logits(breaks, batch.breaks)
            )
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            total += loss.item()
        seconds = time.monotonic() - began
        print(f"Epoch {number}: loss {total / len(batches):.3f}, {seconds:.0f} s", flush=True)


def _calibrate(network: Network, base: Weights, batches: Iterator[_Batch]) -> None:
    """Divides the act head by the temperature that fits these lines best."""
    with torch.no_grad():
        pairs = [(batch.logits(network.eval(), base)[0], batch.acts) for batch in batches]
        logits, acts = (torch.cat(column) for column in zip(*pairs, strict=True))
        temperature = minimize_scalar(
            lambda t: functional.cross_entropy(logits / t, acts).item(), bounds=(0.5, 4)
        ).x
        for parameter in network.acts.parameters():
            parameter /= temperature
    right = int((logits.argmax(1) == acts).sum())
    print(f"Held out: the right act for {right} of {len(acts)}. Temperature {temperature:.2f}.")


if __name__ == "__main__":
    main()
