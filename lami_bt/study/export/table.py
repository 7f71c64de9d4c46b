"""Writes rows as CSV that R, pandas and a spreadsheet all read alike."""

import io
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from lami_bt.files.text import harmless

_FORMULA = "=+-@＝＋－＠"


def as_csv(kind: type[Any], rows: Iterable[Any]) -> str:
    """Text is always in quotes, so that a spreadsheet that splits at semicolons leaves it whole."""
    text = io.StringIO()
    names = [field.name for field in fields(kind)]
    text.write(",".join(names) + "\n")
    text.writelines(",".join(_cell(getattr(row, name)) for name in names) + "\n" for row in rows)
    return text.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return str(value)
    if value is None or not (text := harmless(value)):
        return ""
    return '"' + "'" * (text[0] in _FORMULA) + text.replace('"', '""') + '"'
