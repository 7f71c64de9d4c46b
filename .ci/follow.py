"""Follows a page of the manual in the working folder, with the `lami` that is on the PATH.

It runs each `sh` block, and writes each block that comes after "Write `FILE`:". The lines of a
`text` block after "prints:" must be in the last output, where `…` stands for anything.
"""

import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"(?:(?:[Ww]rite\s`([^`]+)`|(prints)):\n\n)?```(\w+)\n(.*?)```", re.DOTALL)

page, output = Path(sys.argv[1]), ""
for file, prints, language, code in BLOCK.findall(page.read_text(encoding="utf-8")):
    if file:
        Path(file).parent.mkdir(parents=True, exist_ok=True)
        Path(file).write_text(code, encoding="utf-8")
    elif language == "sh":
        done = subprocess.run(
            ["sh", "-exc", f"exec 2>&1\n{code}"], input="", stdout=subprocess.PIPE, encoding="utf-8"
        )
        print(done.stdout, flush=True)
        if done.returncode:
            sys.exit(f"{page.name}: This ended with status {done.returncode}:\n{code}")
        output = " ".join(done.stdout.split())  # A terminal's width decides where lines break.
    elif prints and language == "text":
        for line in code.splitlines():
            parts = (re.escape(" ".join(part.split())) for part in line.split("…"))
            if not re.search(".*".join(parts), output):
                sys.exit(f"{page.name}: This was not printed: {line}")
