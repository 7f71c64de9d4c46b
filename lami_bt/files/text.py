"""Reads text as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ending."""

import codecs
import unicodedata
from pathlib import Path

from lami_bt.errors import BadFile

MAX_FILE_BYTES = 256 * 1024


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadFile(path, f"Cannot read it: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise BadFile(path, f"The file is larger than {MAX_FILE_BYTES // 1024} KiB. Split it.")
    try:
        text = data.decode(marked_encoding(data) or _encoding(data))
    except UnicodeDecodeError:
        raise BadFile(path, "This is not text. Save it as UTF-8.") from None
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def harmless(text: object) -> str:
    """One line without control characters, so that what was said cannot steer a terminal."""
    kept = (" " if unicodedata.category(c) in ("Cc", "Cf", "Cs", "Cn") else c for c in str(text))
    return " ".join("".join(kept).split())


def marked_encoding(data: bytes) -> str | None:
    """If its first bytes show it to be UTF-16 or UTF-32."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return None


def _encoding(data: bytes) -> str:
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig"
