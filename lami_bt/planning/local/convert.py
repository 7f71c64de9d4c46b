"""Converts a SmolLM or Granite 3 model from safetensors to GGUF with numpy alone."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import track

from lami_bt.errors import LamiError
from lami_bt.files.text import read_text

Weights = NDArray[Any]

_SIZES = {
    "max_position_embeddings": gguf.GGUFWriter.add_context_length,
    "hidden_size": gguf.GGUFWriter.add_embedding_length,
    "intermediate_size": gguf.GGUFWriter.add_feed_forward_length,
    "num_hidden_layers": gguf.GGUFWriter.add_block_count,
    "num_attention_heads": gguf.GGUFWriter.add_head_count,
    "num_key_value_heads": gguf.GGUFWriter.add_head_count_kv,
    "vocab_size": gguf.GGUFWriter.add_vocab_size,
}
_SCALES = {  # only Granite has these
    "attention_multiplier": gguf.GGUFWriter.add_attention_scale,
    "embedding_multiplier": gguf.GGUFWriter.add_embedding_scale,
    "residual_multiplier": gguf.GGUFWriter.add_residual_scale,
    "logits_scaling": gguf.GGUFWriter.add_logit_scale,
}
# By a model's type and its tokenizer's steps: llama.cpp's name for that way of splitting text.
_SPLITTERS = {
    ("llama", "Digits", "ByteLevel"): "smollm",
    ("smollm3", "Split", "ByteLevel"): "smaug-bpe",
    ("granite", "ByteLevel"): "gpt-2",
}
_STORED = {"BF16": np.uint16, "F16": np.float16, "F32": np.float32}
_ROWS_AT_ONCE = 256


def quantisation_for(folder: Path, name: str) -> str:
    """Raises LamiError for a model that cannot be converted, before the long download."""
    config, tokenizer = _json(folder / "config.json"), _json(folder / "tokenizer.json")
    if config.get("rope_scaling") or not _splitter(config, tokenizer):
        raise LamiError(
            f"{name}: Only SmolLM2, SmolLM3 and Granite 3 models are converted here. "
            "Name a .gguf file of this model, on disk or as owner/repository/file.gguf."
        )
    return "Q8_0" if config["model_type"] == "llama" else "Q4_0"  # the larger ones need the speed


def convert(folder: Path, target: Path, quantisation: str) -> None:
    """`quantisation` is Q8_0 or Q4_0."""
    config = _json(folder / "config.json")
    writer = gguf.GGUFWriter(target, config["model_type"], use_temp_file=False)
    for key, add in _SIZES.items():
        add(writer, config[key])
    for key in _SCALES.keys() & config.keys():
        _SCALES[key](writer, config[key])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(config.get("rope_theta", 10_000.0))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    _add_tokenizer(writer, folder, config)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"attn_q": config["num_attention_heads"], "attn_k": config["num_key_value_heads"]}
    tensors = list(_tensors(folder))
    if not tensors:
        raise LamiError(f"{folder} has no .safetensors file.")
    for source, weights in track(tensors, "Converting the model", console=Console(stderr=True)):
        name = names.get_name(source, try_suffixes=(".weight",))
        if name is None:
            raise LamiError(f'{folder}: Cannot convert the tensor "{source}". Name a .gguf file.')
        role = name.split(".")[-2]
        if role in heads:
            weights = _interleave_halves(weights, heads[role])
        if weights.ndim == 1:
            writer.add_tensor(name, _floats(weights))
        else:
            kind = gguf.GGMLQuantizationType[quantisation if name.startswith("blk") else "Q8_0"]
            writer.add_tensor(name, _quantised(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _splitter(config: dict[str, Any], tokenizer: dict[str, Any]) -> str:
    splitting = tokenizer.get("pre_tokenizer") or {}
    steps = [step.get("type") for step in splitting.get("pretokenizers", [splitting])]
    return _SPLITTERS.get((config.get("model_type", ""), *steps), "")


def _add_tokenizer(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    tokenizer = _json(folder / "tokenizer.json")
    added = {token["id"]: token["content"] for token in tokenizer["added_tokens"]}
    tokens = {number: text for text, number in tokenizer["model"]["vocab"].items()} | added
    numbers = range(config["vocab_size"])
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_splitter(config, tokenizer))
    writer.add_token_list([tokens.get(number, f"[unused{number}]") for number in numbers])
    kinds = {  # the server leaves control tokens out of a reply, and `<tool_call>` must stay in
        token["id"]: gguf.TokenType["CONTROL" if token.get("special", True) else "USER_DEFINED"]
        for token in tokenizer["added_tokens"]
    }
    writer.add_token_types([kinds.get(number, gguf.TokenType.NORMAL) for number in numbers])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    if (folder / "chat_template.jinja").is_file():
        writer.add_chat_template(read_text(folder / "chat_template.jinja"))
    elif template := _json(folder / "tokenizer_config.json").get("chat_template"):
        writer.add_chat_template(template)


def _tensors(folder: Path) -> Iterator[tuple[str, Weights]]:
    """Mapped, not read. The safetensors library cannot give bfloat16 to numpy."""
    for path in sorted(folder.glob("*.safetensors")):
        data = np.memmap(path, np.uint8, "r")
        start = 8 + int.from_bytes(data[:8].tobytes(), "little")
        if start > len(data):
            raise ValueError(f"{path.name} is not whole")
        for name, entry in json.loads(data[8:start].tobytes()).items():
            if name != "__metadata__":
                first, last = (start + offset for offset in entry["data_offsets"])
                yield name, data[first:last].view(_STORED[entry["dtype"]]).reshape(entry["shape"])


def _interleave_halves(weights: Weights, heads: int) -> Weights:
    """llama.cpp rotates neighbouring dimensions of a head; transformers pairs its two halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def _floats(weights: Weights) -> Weights:
    if weights.dtype == np.uint16:  # a bfloat16 is the upper half of a float32
        return (weights.astype(np.uint32) << 16).view(np.float32)
    return weights.astype(np.float32)


def _quantised(weights: Weights, kind: gguf.GGMLQuantizationType) -> Weights:
    starts = range(0, len(weights), _ROWS_AT_ONCE)
    rows = (np.asarray(_floats(weights[start : start + _ROWS_AT_ONCE])) for start in starts)
    return np.concatenate([gguf.quantize(part, kind) for part in rows])


def _json(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        raise LamiError(
            f"{path.parent} has no readable {path.name}. Name a model's folder or a .gguf file."
        ) from None
