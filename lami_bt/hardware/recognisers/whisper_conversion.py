"""Converts a Whisper model from safetensors to CTranslate2's format with numpy alone."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors.numpy import load_file

Weights = Mapping[str, NDArray[Any]]

COPIED = ("tokenizer.json", "preprocessor_config.json")
_TIMESTAMP_STEP_S = 0.02


def convert(source: Path, target: Path) -> None:
    """Fills the empty folder `target`. The weights are stored as 8-bit integers."""
    config = json.loads((source / "config.json").read_bytes())
    weights = {
        name.removeprefix("model."): tensor
        for file in source.glob("model*.safetensors")
        for name, tensor in load_file(file).items()
    }
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _fill_linear(spec.encoder.conv1, weights, "encoder.conv1")
    _fill_linear(spec.encoder.conv2, weights, "encoder.conv2")
    _fill_stack(spec.encoder, weights, "encoder")
    _fill_stack(spec.decoder, weights, "decoder")
    spec.decoder.embeddings.weight = weights["decoder.embed_tokens.weight"]
    spec.decoder.projection.weight = weights.get("proj_out.weight", spec.decoder.embeddings.weight)
    spec.register_vocabulary(_vocabulary(source, config["vocab_size"]))
    spec.config.suppress_ids = config.get("suppress_tokens") or []
    spec.config.suppress_ids_begin = config.get("begin_suppress_tokens") or []
    spec.config.lang_ids = spec.config.alignment_heads = []  # we neither detect nor align
    spec.validate()
    spec.optimize("int8")
    spec.save(str(target))
    for name in COPIED:
        shutil.copyfile(source / name, target / name)


def _fill_stack(stack: Any, weights: Weights, name: str) -> None:
    stack.position_encodings.encodings = weights[f"{name}.embed_positions.weight"]
    _fill_norm(stack.layer_norm, weights, f"{name}.layer_norm")
    for number, layer in enumerate(stack.layer):
        at = f"{name}.layers.{number}"
        _fill_attention(layer.self_attention, weights, f"{at}.self_attn", ("qkv",))
        if name == "decoder":
            _fill_attention(layer.attention, weights, f"{at}.encoder_attn", ("q", "kv"))
        _fill_linear(layer.ffn.linear_0, weights, f"{at}.fc1")
        _fill_linear(layer.ffn.linear_1, weights, f"{at}.fc2")
        _fill_norm(layer.ffn.layer_norm, weights, f"{at}.final_layer_norm")


def _fill_attention(attention: Any, weights: Weights, name: str, fused: tuple[str, ...]) -> None:
    """`fused` groups the query, key and value projections that share an input."""
    for linear, letters in zip(attention.linear[:-1], fused, strict=True):
        _fill_linear(linear, weights, *(f"{name}.{letter}_proj" for letter in letters))
    _fill_linear(attention.linear[-1], weights, f"{name}.out_proj")
    _fill_norm(attention.layer_norm, weights, f"{name}_layer_norm")


def _fill_linear(linear: Any, weights: Weights, *names: str) -> None:
    parts = [weights[f"{name}.weight"] for name in names]
    linear.weight = np.concatenate(parts)
    linear.bias = np.concatenate(
        [
            weights.get(f"{name}.bias", np.zeros(len(part), part.dtype))  # keys have none
            for name, part in zip(names, parts, strict=True)
        ]
    )


def _fill_norm(norm: Any, weights: Weights, name: str) -> None:
    norm.gamma, norm.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]


def _vocabulary(source: Path, size: int) -> list[str]:
    """Older tokenizers leave out the timestamps, which come last."""
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    numbers = tokenizer["model"]["vocab"] | added
    tokens = sorted(numbers, key=numbers.get)
    return tokens + [f"<|{step * _TIMESTAMP_STEP_S:.2f}|>" for step in range(size - len(tokens))]
