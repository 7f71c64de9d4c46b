"""The encoder with low-rank adapters and three heads, and its export without the base weights."""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from lami_bt.files.hub import fetch_file
from lami_bt.planning.hybrid.encoder import ACTS, BASE_MODEL, ROLES

RANK = 32
DROPOUT = 0.1
Weights = dict[str, Tensor]


def base_weights() -> Weights:
    weights = load_file(fetch_file(BASE_MODEL, "model.safetensors"))
    return {k: v for k, v in weights.items() if not k.startswith("pooler") and "_ids" not in k}


class Network(nn.Module):  # type: ignore[misc]
    """BERT's forward pass, over weights that are passed in and never trained."""

    def __init__(self, base: Weights) -> None:
        super().__init__()
        self.config = json.loads(fetch_file(BASE_MODEL, "config.json").read_bytes())
        self.adapters = nn.ModuleDict()
        for name, weight in base.items():
            if name.startswith("encoder") and weight.ndim == 2:
                down = nn.Linear(weight.shape[1], RANK, bias=False)
                up = nn.Linear(RANK, weight.shape[0])
                nn.init.zeros_(up.weight)
                nn.init.zeros_(up.bias)
                self.adapters[name.replace(".", "_")] = nn.Sequential(down, up)
        self.acts, self.roles, self.breaks = (
            nn.Linear(self.config["hidden_size"], size) for size in (len(ACTS), len(ROLES), 1)
        )

    def forward(
        self, tokens: Tensor, segments: Tensor, adapted: Tensor, base: Weights
    ) -> tuple[Tensor, ...]:
        """For each token: its clause's act, its role, whether a clause begins, and its state."""

        def linear(name: str, x: Tensor) -> Tensor:
            own = self.adapters[f"{name}.weight".replace(".", "_")](x)
            plain = functional.linear(x, base[f"{name}.weight"], base[f"{name}.bias"])
            return plain + (own if self.training else adapted * own)

        def normed(name: str, x: Tensor) -> Tensor:
            scale, shift = base[f"{name}.LayerNorm.weight"], base[f"{name}.LayerNorm.bias"]
            size, least = [self.config["hidden_size"]], self.config["layer_norm_eps"]
            return functional.layer_norm(x, size, scale, shift, least)

        places = torch.ones_like(tokens).cumsum(1) - 1
        indices = {"word": tokens, "position": places, "token_type": segments}
        parts = [
            functional.embedding(index, base[f"embeddings.{name}_embeddings.weight"])
            for name, index in indices.items()
        ]
        x = normed("embeddings", parts[0] + parts[1] + parts[2])
        x = functional.dropout(x, DROPOUT, self.training)
        padding = (tokens == 0)[:, None, None, :] * -1e4
        heads = self.config["num_attention_heads"]
        width = self.config["hidden_size"] // heads
        for layer in (f"encoder.layer.{n}" for n in range(self.config["num_hidden_layers"])):
            query, key, value = (
                linear(f"{layer}.attention.self.{part}", x)
                .reshape(x.shape[0], -1, heads, width)
                .transpose(1, 2)
                for part in ("query", "key", "value")
            )
            attention = (query @ key.transpose(2, 3) * width**-0.5 + padding).softmax(-1)
            mixed = (attention @ value).transpose(1, 2).flatten(2)
            mixed = linear(f"{layer}.attention.output.dense", mixed)
            x = normed(f"{layer}.attention.output", x + mixed)
            wide = functional.gelu(linear(f"{layer}.intermediate.dense", x))
            x = normed(f"{layer}.output", x + linear(f"{layer}.output.dense", wide))
        return self.acts(x), self.roles(x), self.breaks(x)[..., 0], x


def export(network: Network, base: Weights, path: Path) -> None:
    tokens = torch.ones(1, 8, dtype=torch.long)
    varying: dict[str, Any] = {name: {1: "length"} for name in ("tokens", "segments")}
    torch.onnx.export(
        network.eval(),
        (tokens, torch.zeros_like(tokens), torch.tensor(1.0), base, {}),
        path,
        input_names=["tokens", "segments", "adapted", *base],
        output_names=["acts", "roles", "breaks", "states"],
        dynamic_axes=varying,
        opset_version=17,
        dynamo=False,
    )
