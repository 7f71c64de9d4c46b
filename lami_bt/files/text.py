"""Reads text as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ending."""

import json
import unicodedata
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE
from pathlib import Path

from lami_bt.errors import BadFile

MAX_FILE_BYTES = 256 * 1024


def read_text(path: Path) -> str:
    from bs4.dammit import UnicodeDammit  # Child processes that read no file start without it.

    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadFile(path, f"Cannot read it: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise BadFile(path, f"The file is larger than {MAX_FILE_BYTES // 1024} KiB. Split it.")
    if data in (b"", BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE, BOM_UTF32_LE, BOM_UTF32_BE):
        return ""
    # A byte order mark counts first. Statistical guessers misread short files, such as "a: 5°".
    found = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252"])
    text, known = (
        found.unicode_markup or "",
        str(found.original_encoding).startswith(("utf-", "cp1252")),
    )
    if found.contains_replacement_characters or "\0" in text or not known:
        raise BadFile(path, "This is not text. Save it as UTF-8.")
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def harmless(text: object) -> str:
    """One line without control characters, so that what was said cannot steer a terminal."""
    kept = (" " if unicodedata.category(c) in ("Cc", "Cf", "Cs", "Cn") else c for c in str(text))
    return " ".join("".join(kept).split())
