"""The `lami` command in a process that is forked from one which has the slow start behind it.

Imports and the grammar take two seconds of each start. Tests of the start itself, of signals and of
terminals run `python -m lami_bt`.
"""

import multiprocessing
import os
import runpy
import sys
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

from lami_bt.cli.main import create_app
from lami_bt.phrases import Phrases
from lami_bt.planning.rules import Reader

STREAMS = {"stdin": os.O_RDONLY, "stdout": os.O_WRONLY, "stderr": os.O_WRONLY}
_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["openai.resources.chat", __name__])


def run(arguments, folder, stdin="", timeout=300):
    with TemporaryDirectory() as name:
        files = {stream: Path(name, stream) for stream in STREAMS}
        for stream, file in files.items():
            file.write_text(stdin if stream == "stdin" else "")
        process = _forks.Process(target=_command, args=(arguments, folder, dict(os.environ), files))
        process.start()
        process.join(timeout)
        status = process.exitcode
        process.kill()
        assert status is not None, f"lami {arguments} hangs"
        printed = files["stdout"].read_text(), files["stderr"].read_text()
        return CompletedProcess(arguments, status, *printed)


def _command(arguments, folder, environment, files):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, (stream, mode) in enumerate(STREAMS.items()):
        os.dup2(os.open(files[stream], mode), number)
    sys.stdin, sys.argv = os.fdopen(0), ["lami", *arguments]
    runpy.run_module("lami_bt", run_name="__main__", alter_sys=True)


create_app()
Reader(Phrases.english())
