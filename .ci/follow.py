"""Follows a page of the manual in the working folder, with the `lami` that is on the PATH.

It runs each `sh` block, and writes each block that comes after "Write `FILE`:".
"""

import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"(?:Write\s`([^`]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)

for file, language, code in BLOCK.findall(Path(sys.argv[1]).read_text(encoding="utf-8")):
    if file:
        Path(file).parent.mkdir(parents=True, exist_ok=True)
        Path(file).write_text(code, encoding="utf-8")
    elif language == "sh":
        subprocess.run(["sh", "-exc", code], check=True, stdin=subprocess.DEVNULL)
