"""Checks a document against a pydantic model, and words the mistakes for its author."""

from types import NoneType
from typing import Annotated, Any, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError
from rapidfuzz import fuzz, process

from lami_bt.errors import BadFile, Mistakes
from lami_bt.files.document import Document, Place

MAX_MISTAKES = 30  # that are listed for one file

Model = TypeVar("Model", bound=BaseModel)


class Section(BaseModel):
    """Part of a user's file. An unknown key is an error. Keys may be in any letter case.

    A key that is left empty or null is None if it can be, and else has its default.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        keys = [info.alias or name for name, info in cls.model_fields.items()]
        known: dict[str, Any] = {}
        for key, value in data.items():
            name = key if key in keys else str(key).lower()
            if name in known:
                raise _bad_key(key, f'The key "{name}" is there twice. Remove one.')
            if name not in keys:
                close = process.extractOne(name, keys, scorer=fuzz.ratio, score_cutoff=70)
                fix = f'Did you mean "{close[0]}"?' if close else f"Keys: {', '.join(keys)}."
                raise _bad_key(key, f'Unknown key "{str(key)[:60]}". {fix}', close and close[0])
            known[name] = value
        optional = [
            n for n, info in cls.model_fields.items() if NoneType in get_args(info.annotation)
        ]
        return {name: v for name, v in known.items() if v is not None or name in optional}


def _bad_key(key: object, message: str, meant: object = None) -> PydanticCustomError:
    context = {"key": key, "message": message, "meant": meant}
    return PydanticCustomError("unknown_key", "{message}", context)


def any_case(value: Any) -> Any:
    """Put it before a choice among lower-case words."""
    return value.lower() if isinstance(value, str) else value


def _known_format(number: int) -> int:
    if number != 1:
        raise ValueError(f"This release reads format 1, not {number}. Upgrade lami_bt.")
    return number


Format = Annotated[int, AfterValidator(_known_format)]


def validate(document: Document, model: type[Model]) -> Model:
    """Raises BadFile with the line of the first mistake, and the others with it."""
    data, found = {} if document.data is None else document.data, dict[str, BadFile]()
    for _ in range(MAX_MISTAKES):
        try:
            result = model.model_validate(data)
        except ValidationError as error:
            findings = error.errors()[:MAX_MISTAKES]
        else:
            if not found:
                return result
            break
        # A bad key hides the rest of its section, so the next round is without it.
        bad_keys = [details for details in findings if details["type"] == "unknown_key"]
        found |= {str(mistake := _worded(document, details)): mistake for details in findings}
        if not bad_keys or len(found) >= MAX_MISTAKES:
            break
        for details in bad_keys:
            data = _mended(data, details["loc"], details["ctx"]["key"], details["ctx"]["meant"])
    raise Mistakes(found.values()).as_one()


def _worded(document: Document, details: ErrorDetails) -> BadFile:
    place: Place = details["loc"]
    where = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in place).lstrip(".")
    if details["type"] == "unknown_key":
        place = (*place, details["ctx"]["key"])
    message = explain(details)
    if document.data is None:
        message = "The file is empty, but needs this key and more."
    return document.error(place, f"{where}: {message}" if where else message)


def _mended(data: Any, place: Place, key: str, meant: str | None) -> Any:
    """A copy in which the key at that place has its right name, or is gone."""
    if isinstance(data, list) and place:
        return [
            _mended(v, place[1:], key, meant) if i == place[0] else v for i, v in enumerate(data)
        ]
    if not isinstance(data, dict):
        return data
    if place and isinstance(place[0], int):  # One entry stands for a list of one.
        return _mended(data, place[1:], key, meant)
    if place:
        inside = (k for k in data if str(k).lower() == str(place[0]).lower())
        return data | {k: _mended(data[k], place[1:], key, meant) for k in inside}
    rest = {name: value for name, value in data.items() if name != key}
    return {meant: data[key]} | rest if meant and key in data else rest


def explain(details: ErrorDetails) -> str:
    """One of pydantic's findings, as a sentence."""
    kind, given = details["type"], details["input"]
    if kind == "value_error":
        return str(details["ctx"]["error"])
    if kind == "unknown_key":
        return details["msg"]
    if kind == "missing":
        return "This is missing. Add it."
    message = details["msg"].replace("Input should be", "Expected").split(", unable to")[0]
    if kind in ("model_type", "dict_type"):
        message = "Expected keys and values, as in {key: value}"
    elif kind in ("tuple_type", "list_type"):
        message = "Expected a list in square brackets"
    if isinstance(given, str | int | float):
        message += f', not "{str(given)[:60]}"'
    if kind == "float_parsing" and "," in str(given):
        message += ". Write decimals with a point"
    return message + "."
