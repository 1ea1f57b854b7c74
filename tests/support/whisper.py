"""Whisper for faster-whisper: downloaded from Hugging Face and converted once, without torch."""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from ctranslate2.specs import WhisperSpec
from filelock import FileLock
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from tests.support.cache import cache_folder

_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")


def whisper(size: str) -> Path:
    """The model's folder, in the tests' cache."""
    cache = cache_folder()
    path = cache / f"whisper-{size}-int8"
    with FileLock(cache / f"whisper-{size}.lock"):
        if not path.exists():
            with TemporaryDirectory(dir=cache) as scratch:
                for file in _FILES:
                    hf_hub_download(f"openai/whisper-{size}", file, local_dir=scratch)
                _convert(Path(scratch)).replace(path)
    return path


def _convert(folder: Path) -> Path:
    config = json.loads((folder / "config.json").read_bytes())
    generation = json.loads((folder / "generation_config.json").read_bytes())
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _Weights(load_file(folder / "model.safetensors")).fill(spec)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    numbers = Tokenizer.from_file(str(folder / "tokenizer.json")).get_vocab()
    spec.register_vocabulary(sorted(numbers, key=numbers.get))
    spec.validate()
    spec.optimize(quantization="int8")

    converted = folder / "converted"
    converted.mkdir()
    spec.save(str(converted))
    shutil.copy(folder / "tokenizer.json", converted)
    return converted


class _Weights:
    def __init__(self, tensors: dict[str, np.ndarray]) -> None:
        self._tensors = {name.removeprefix("model."): value for name, value in tensors.items()}

    def fill(self, spec: WhisperSpec) -> None:
        self._linear(spec.encoder.conv1, "encoder.conv1")
        self._linear(spec.encoder.conv2, "encoder.conv2")
        embeddings = self._tensors["decoder.embed_tokens.weight"]
        spec.decoder.embeddings.weight = spec.decoder.projection.weight = embeddings
        for side in ("encoder", "decoder"):
            stack = getattr(spec, side)
            stack.position_encodings.encodings = self._tensors[f"{side}.embed_positions.weight"]
            self._norm(stack.layer_norm, f"{side}.layer_norm")
            for number, layer in enumerate(stack.layer):
                name = f"{side}.layers.{number}"
                self._attention(layer.self_attention, f"{name}.self_attn", "qkv")
                if side == "decoder":
                    self._attention(layer.attention, f"{name}.encoder_attn", "q", "kv")
                self._linear(layer.ffn.linear_0, f"{name}.fc1")
                self._linear(layer.ffn.linear_1, f"{name}.fc2")
                self._norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")

    def _attention(self, spec, name: str, *fused: str) -> None:
        for linear, parts in zip(spec.linear, (*fused, ["out"]), strict=True):
            self._linear(linear, *(f"{name}.{part}_proj" for part in parts))
        self._norm(spec.layer_norm, f"{name}_layer_norm")

    def _linear(self, spec, *names: str) -> None:
        weights = {name: self._tensors[f"{name}.weight"] for name in names}
        spec.weight = np.concatenate(list(weights.values()))
        # The keys have no bias.
        spec.bias = np.concatenate(
            [
                self._tensors.get(f"{name}.bias", np.zeros(len(weight), weight.dtype))
                for name, weight in weights.items()
            ]
        )

    def _norm(self, spec, name: str) -> None:
        spec.gamma, spec.beta = self._tensors[f"{name}.weight"], self._tensors[f"{name}.bias"]
