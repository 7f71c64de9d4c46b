"""The built-in reader's network: a sentence encoder from the hub, with adapters of ours.

`reader.onnx` has the graph and what was trained here. The encoder's own weights are inputs of that
graph, so the same file also gives the plain encoder's embeddings.
"""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from lami_bt.errors import LamiError
from lami_bt.files.hub import fetch_file

if TYPE_CHECKING:
    from tokenizers import Tokenizer

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
NETWORK = Path(__file__).with_name("reader.onnx")
CONTEXT_WORDS = 20
MAX_TOKENS = 160

# The network's outputs for each word, in this order. `training/README.md` says what they mean.
ACTS = (
    *("remark", "bring", "set_down", "pour", "put", "discard", "move_away", "point"),
    *("where", "exists", "list", "who", "abilities", "answer", "unable"),
    *("claim_present", "claim_only", "claim_absent", "claim_empty", "claim_place"),
    *("mention", "instead", "again", "lighter", "withdraw", "yes", "no", "dont_know"),
    *("hint", "thirsty", "hungry", "bland", "greet", "thanks", "bye"),
)
NO_ROLE, THING, SAME_THING, TARGET, RECIPIENT = ROLES = "-TtPR"

_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*|[,.?!]")


@dataclass(frozen=True)
class Clause:
    words: Sequence[str]
    roles: str  # one letter of ROLES for each word
    odds: dict[str, float]  # the calibrated probability of each act


def split_words(text: str) -> list[str]:
    """Punctuation counts as a word."""
    return _WORD.findall(text)


def tokenised(
    tokenizer: "Tokenizer", words: Sequence[str], context: Sequence[str]
) -> tuple[list[int], list[int], list[int]]:
    """The tokens, the segment of each, and the place of each word's first token."""
    before = list(context[-CONTEXT_WORDS:]) or None
    tokens = tokenizer.encode(list(words), before, is_pretokenized=True)
    spans = (tokens.word_to_tokens(index) for index in range(len(words)))
    return tokens.ids, tokens.type_ids, [span[0] if span else 0 for span in spans]


def fetch_base_model() -> Path:
    """Its weights. Raises LamiError if they are neither on this machine nor to be had."""
    fetch_file(BASE_MODEL, "tokenizer.json")
    return fetch_file(BASE_MODEL, "model.safetensors")


def load_tokenizer() -> "Tokenizer":
    from tokenizers import Tokenizer

    tokenizer: Tokenizer = Tokenizer.from_file(str(fetch_file(BASE_MODEL, "tokenizer.json")))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    return tokenizer


class Encoder:
    """Fetches the base model the first time, or raises LamiError. Threads may share one."""

    def __init__(self, network: Path = NETWORK) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from safetensors import SafetensorError, safe_open

        self._tokenizer = load_tokenizer()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the other cores are for the tree and the motion planner
        self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
        path = fetch_base_model()
        try:
            with safe_open(path, "numpy") as file:
                names = [entry.name for entry in self._session.get_inputs() if "." in entry.name]
                self._weights = {name: file.get_tensor(name) for name in names}
        except SafetensorError as error:
            raise LamiError(f"{path} is damaged ({error}). Delete it to fetch it anew.") from None

    def clauses(self, text: str, context: str = "") -> list[Clause]:
        """`context` is what was said before."""
        if not (words := split_words(text)):
            return []
        tokens, segments, firsts = tokenised(self._tokenizer, words, split_words(context))
        acts, roles, breaks, _ = (out[firsts] for out in self._run(tokens, segments, adapted=True))
        starts = [0, *(index for index in range(1, len(words)) if breaks[index] > 0), len(words)]
        return [
            Clause(
                words[first:last],
                "".join(ROLES[role] for role in roles[first:last].argmax(axis=1)),
                dict(zip(ACTS, softmax(acts[first:last].mean(axis=0)).tolist(), strict=True)),
            )
            for first, last in pairwise(starts)
        ]

    def embedding(self, text: str) -> NDArray[np.float32]:
        """Of length one, from the encoder as it came."""
        tokens, segments, _ = tokenised(self._tokenizer, split_words(text), ())
        mean: NDArray[np.float32] = self._run(tokens, segments, adapted=False)[-1].mean(axis=0)
        return mean / np.linalg.norm(mean)

    def _run(self, tokens: list[int], segments: list[int], *, adapted: bool) -> list[NDArray[Any]]:
        inputs = {
            "tokens": np.array([tokens], np.int64),
            "segments": np.array([segments], np.int64),
            "adapted": np.array(adapted, np.float32),
        }
        return [output[0] for output in self._session.run(None, inputs | self._weights)]
