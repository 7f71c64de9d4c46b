"""The server's process. It prints its address, and ends when its parent does, however that ends."""

import json
import os
import sys
import threading
import time
from importlib import import_module
from typing import Any


def serve(options: dict[str, Any]) -> None:
    threading.Thread(target=_end_with_the_pipe, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)  # the model takes every core, and the tree must still tick on time

    xllamacpp: Any = import_module("xllamacpp")  # it ships no type information

    params = xllamacpp.CommonParams()
    params.model.path = options["path"]
    params.model_alias = {options["name"]}
    params.chat_template = options["template"]
    params.n_ctx = options["context_tokens"]
    params.slot_save_path = options["cache"] + os.sep
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = options["threads"]
    # On a CPU, flash attention takes half as long again per token behind a long cached prompt.
    params.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
    params.hostnames, params.port = ["127.0.0.1"], 0
    params.ui, params.cors_origins = False, "localhost"  # no web page may use it
    params.cache_ram_mib = 2048  # for the prompts that are not in use just now
    server = xllamacpp.Server(params)
    print(json.dumps({"address": server.listening_address}), flush=True)
    while os.getppid() == options["parent"]:  # a fork of the parent may hold the pipe open
        time.sleep(0.2)
    os._exit(0)


def _end_with_the_pipe() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    serve(json.loads(sys.argv[1]))
