"""SmolLM2 as a GGUF file: downloaded from Hugging Face and converted once, with numpy alone."""

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import gguf
import numpy as np
from filelock import FileLock
from huggingface_hub import hf_hub_download

from tests.support.cache import cache_folder

Size = Literal["135M", "360M"]
_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")


def smollm(size: Size) -> Path:
    """The file, in ``$XDG_CACHE_HOME/impetus-lock-tests``."""
    cache = cache_folder()
    name = f"SmolLM2-{size}-Instruct"
    path = cache / f"{name}-Q8_0.gguf"
    with FileLock(cache / f"{name}.lock"):
        if not path.exists():
            with TemporaryDirectory(dir=cache) as scratch:
                for file in _FILES:
                    hf_hub_download(f"HuggingFaceTB/{name}", file, local_dir=scratch)
                _convert(Path(scratch)).replace(path)
    return path


def _convert(folder: Path) -> Path:
    config = json.loads((folder / "config.json").read_bytes())
    path = folder / "converted.gguf"
    writer = gguf.GGUFWriter(path, "llama")
    _describe(writer, config)
    _add_vocabulary(writer, folder)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, tensor in _tensors(folder / "model.safetensors"):
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring rows, and transformers the two halves of a head.
            tensor = (
                tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
            )
        kind = gguf.GGMLQuantizationType["Q8_0" if tensor.ndim == 2 else "F32"]
        name = names.get_name(name, try_suffixes=(".weight",))
        writer.add_tensor(name, gguf.quantize(tensor, kind), raw_dtype=kind)

    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


def _describe(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def _add_vocabulary(writer: gguf.GGUFWriter, folder: Path) -> None:
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_add_bos_token(False)
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    numbers = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(numbers, key=numbers.get)
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType["CONTROL" if t in special else "NORMAL"] for t in tokens]
    )
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)


def _tensors(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    """numpy has no bfloat16, which is the upper half of a float32."""
    with path.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        data = file.tell()
        header.pop("__metadata__", None)
        for name, entry in header.items():
            assert entry["dtype"] == "BF16"
            start, end = entry["data_offsets"]
            file.seek(data + start)
            halves = np.frombuffer(file.read(end - start), "<u2").astype(np.uint32)
            yield name, (halves << 16).view(np.float32).reshape(entry["shape"])
