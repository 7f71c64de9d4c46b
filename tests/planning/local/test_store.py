import json

import numpy as np
import pytest

from lami_bt.errors import LamiError
from lami_bt.planning.local.server import _template
from lami_bt.planning.local.store import find_model

BYTES = {"type": "ByteLevel"}
QUERY = np.random.default_rng(0).normal(size=(64, 64)).astype(np.float32)


@pytest.fixture
def folder(extra, tmp_path):
    """A model of one tensor, stored as bfloat16."""
    config = {"model_type": "llama", "hidden_size": 64, "intermediate_size": 64, "vocab_size": 3}
    config |= {"num_hidden_layers": 1, "num_attention_heads": 2, "num_key_value_heads": 2}
    config |= {"max_position_embeddings": 64, "rms_norm_eps": 1e-5}
    config |= {"bos_token_id": 0, "eos_token_id": 0}
    tokenizer = {
        "pre_tokenizer": {"pretokenizers": [{"type": "Digits"}, {"type": "ByteLevel"}]},
        "added_tokens": [{"id": 0, "content": "<|im_end|>"}],
        "model": {"vocab": {"a": 1, "aa": 2}, "merges": [["a", "a"]]},
    }
    path = tmp_path / "tiny"
    path.mkdir()
    for name, data in {"config": config, "tokenizer": tokenizer, "tokenizer_config": {}}.items():
        (path / f"{name}.json").write_text(json.dumps(data))
    data = (QUERY.view(np.uint32) >> 16).astype(np.uint16).tobytes()
    entry = {"dtype": "BF16", "shape": [64, 64], "data_offsets": [0, len(data)]}
    header = json.dumps({"model.layers.0.self_attn.q_proj.weight": entry}).encode()
    (path / "model.safetensors").write_bytes(len(header).to_bytes(8, "little") + header + data)
    return path


def test_a_folder_is_converted_once(folder, cache):
    import gguf

    path = find_model(str(folder))
    (tensor,) = gguf.GGUFReader(path).tensors
    weights = gguf.dequantize(tensor.data, tensor.tensor_type)
    assert tensor.name == "blk.0.attn_q.weight"
    assert np.allclose(weights[[0, 1, 2, 32, 33]], QUERY[[0, 16, 1, 32, 48]], atol=0.05)
    written = path.stat().st_mtime_ns
    assert find_model(str(folder)) == path == find_model(str(path))
    assert path.parent == cache and path.stat().st_mtime_ns == written


def change(path, **values):
    path.write_text(json.dumps(json.loads(path.read_text()) | values))


@pytest.mark.parametrize(
    ("family", "splitting", "splitter", "quantisation"),
    [
        ("llama", {"pretokenizers": [{"type": "Digits"}, BYTES]}, "smollm", "Q8_0"),
        ("smollm3", {"pretokenizers": [{"type": "Split"}, BYTES]}, "smaug-bpe", "Q4_0"),
        ("granite", BYTES, "gpt-2", "Q4_0"),
    ],
)
def test_each_family_gets_its_splitter_and_quantisation(
    folder, cache, family, splitting, splitter, quantisation
):
    import gguf

    scales = {"logits_scaling": 8.0} if family == "granite" else {}
    added = [{"id": 0, "content": "<|im_end|>"}, {"id": 2, "content": "<call>", "special": False}]
    change(folder / "config.json", model_type=family, **scales)
    change(folder / "tokenizer.json", pre_tokenizer=splitting, added_tokens=added)
    path = find_model(str(folder))
    model = gguf.GGUFReader(path)
    fields = {name: field.contents() for name, field in model.fields.items()}
    assert (fields["general.architecture"], fields["tokenizer.ggml.pre"]) == (family, splitter)
    assert fields.get(f"{family}.logit_scale") == scales.get("logits_scaling")
    kinds = [gguf.TokenType(kind).name for kind in fields["tokenizer.ggml.token_type"]]
    assert kinds == ["CONTROL", "NORMAL", "USER_DEFINED"]
    assert model.tensors[0].tensor_type.name == quantisation
    assert find_model(str(folder)) == path


@pytest.mark.parametrize(
    ("own", "ours"),
    [
        ("", True),
        ("<|im_start|> tools <think>", True),
        ("<|im_start|> tool_calls <think>", False),
        ("<|start_of_role|>", False),
    ],
)
def test_our_template_replaces_a_chatml_one_that_drops_the_calls(folder, cache, own, ours):
    if own:
        change(folder / "tokenizer_config.json", chat_template="The file beside it wins.")
        (folder / "chat_template.jinja").write_text(own)
    template = _template(find_model(str(folder)))
    assert ("<tool_call>" in template) == ours


@pytest.mark.parametrize("kept_bytes", [0, 20, 500])
def test_damaged_weights_leave_nothing_in_the_cache(folder, cache, kept_bytes):
    weights = folder / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:kept_bytes])
    with pytest.raises(LamiError, match="damaged"):
        find_model(str(folder))
    assert {path.suffix for path in cache.iterdir()} <= {".lock"}


@pytest.mark.parametrize(
    "config", [{"model_type": "qwen3"}, {"model_type": "granite"}, {"rope_scaling": {"factor": 2}}]
)
def test_another_family_or_tokenizer_is_sent_to_gguf(folder, cache, config):
    change(folder / "config.json", **config)
    with pytest.raises(LamiError, match=r"Name a \.gguf file"):
        find_model(str(folder))


@pytest.mark.parametrize("name", ["gpt-4.1", "models/missing.gguf", "/no/such/folder", __file__])
def test_a_name_that_is_no_model(name):
    with pytest.raises(LamiError, match=r"(?i)gguf file"):
        find_model(name)
