"""Starts and stops the embedded llama.cpp server."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from http.client import HTTPConnection, HTTPException
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar
from urllib.parse import urlsplit

from lami_bt.child import Child, Parent
from lami_bt.diagnostics import tolerated
from lami_bt.errors import LamiError, require
from lami_bt.files.folders import builtin
from lami_bt.files.hub import cache_folder
from lami_bt.files.text import read_text
from lami_bt.planning.llm.settings import EndpointSettings
from lami_bt.planning.local.store import find_model
from lami_bt.system import usable_cores

CONTEXT_TOKENS = 8192
EXTRA = ("xllamacpp", "gguf", "filelock")
_MAX_THREADS = 8  # beyond that, memory is the limit
_PATIENCE_S = 600.0  # two cores need minutes to read a long prompt for the first time
_HEADER_BYTES = 32 << 20

Settings = TypeVar("Settings", bound=EndpointSettings)


def require_local() -> None:
    require("A local model", "local", *EXTRA)


class LocalServer:
    """A context manager. Entering fetches and loads the model, or raises LamiError."""

    def __init__(self, model: str, *, threads: int | None = None) -> None:
        """`model` is a .gguf file, a model's folder, or a name on the hub."""
        require_local()
        self._source = model
        self._threads = threads or min(usable_cores(), _MAX_THREADS)
        self._stack = ExitStack()
        self.model = Path(self._source).name.removesuffix(".gguf") or "local"
        self.url = ""

    def __enter__(self) -> "LocalServer":
        self._path = find_model(self._source)
        with ExitStack() as stack:
            self.url = self._start(stack) + "/v1"
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def settings(self, settings: Settings) -> Settings:
        """`settings`, pointed at this server, with defaults that suit a model on a CPU."""
        defaults = {
            "deadline_s": _PATIENCE_S,
            "stall_s": _PATIENCE_S,
            "context_tokens": CONTEXT_TOKENS * 3 // 4,
            "max_reply_tokens": CONTEXT_TOKENS // 8,
        }
        unset = {k: v for k, v in defaults.items() if k not in settings.model_fields_set}
        here = {"base_url": self.url, "model": self.model, "api_version": None}
        return settings.model_copy(update=unset | here)

    def warm(self, send_prompt: Callable[[], object]) -> None:
        """Have the model read a planner's fixed prompt now: `server.warm(planner.warm_up)`.

        What it has read is kept on disk, so that the next start takes seconds.
        """
        stat = self._path.stat()
        kept = cache_folder() / f"{self._path.stem}-{stat.st_size}-{int(stat.st_mtime)}.prompt"
        if kept.is_file():
            self._slot("restore", kept)
        else:
            print("The model reads its prompt. That can take minutes, this once.", file=sys.stderr)
        send_prompt()
        partial = kept.with_suffix(f".{os.getpid()}")
        try:
            if self._slot("save", partial):
                with tolerated(OSError):  # Windows refuses while another run reads it.
                    partial.replace(kept)
        finally:
            partial.unlink(missing_ok=True)

    def _slot(self, action: str, file: Path) -> bool:
        """A failure costs only time, so it is no error."""
        connection = HTTPConnection(urlsplit(self.url).netloc, timeout=_PATIENCE_S)
        with tolerated(OSError, HTTPException), ExitStack() as stack:
            stack.callback(connection.close)
            body = json.dumps({"filename": file.name})
            connection.request("POST", f"/slots/0?action={action}", body)
            return connection.getresponse().status == 200
        return False

    def _start(self, stack: ExitStack) -> str:
        with tolerated(OSError):
            cache_folder().mkdir(parents=True, exist_ok=True)
        options: dict[str, Any] = {
            "path": str(self._path),
            "name": self.model,
            "template": _template(self._path),
            "context_tokens": CONTEXT_TOKENS,
            "threads": self._threads,
            "cache": str(cache_folder()),
        }
        addresses: SimpleQueue[str] = SimpleQueue()
        child = Child(
            f"{__name__}:serve",
            options,
            receive=addresses.put,
            ended=lambda: addresses.put(""),
            threads=self._threads,
        )
        stack.callback(child.close)
        self.pid = child.pid
        if address := addresses.get():
            return address
        lines = child.last_words()
        errors = [line for line in lines if "error" in line.lower()]
        cause = (errors or lines[-1:] or [child.error or "It gave no reason."])[0][:300]
        raise LamiError(f"llama.cpp could not load {self._path}: {cause}")


def serve(parent: Parent, options: dict[str, Any]) -> None:
    """The server's process."""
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
    parent.send(server.listening_address)
    parent.gone.wait()


def _template(model: Path) -> str:
    """Ours for a ChatML model whose own template drops the tool calls; else empty, for its own."""
    with model.open("rb") as file:
        # gguf's reader would take seconds over the vocabulary that comes first.
        _, _, after = file.read(_HEADER_BYTES).partition(b"tokenizer.chat_template\x08\0\0\0")
    own = after[8 : 8 + int.from_bytes(after[:8], "little")]
    if b"tool_calls" in own or (own and b"<|im_start|>" not in own):
        return ""
    return read_text(builtin("prompts") / "chatml_tools.jinja")
