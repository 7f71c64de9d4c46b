"""Gives records pseudonyms after the fact."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from lami_bt.files.folders import builtin
from lami_bt.phrases import Phrases
from lami_bt.records.reading import Run
from lami_bt.scene.names import plain_words
from lami_bt.scene.pseudonyms import Pseudonyms


def with_pseudonyms(runs: Sequence[Run], further_names: Iterable[str] = ()) -> list[Run]:
    """A participant's code is their pseudonym. Anybody else keeps one across all the runs."""
    languages = (Phrases([path]) for path in builtin("prompts").glob("??.yaml"))
    common, hidden = [word for each in languages for word in each.words("common_words")], []
    everybody = [*dict.fromkeys([*(name for run in runs for name in _names(run)), *further_names])]
    codes = {str(code) for run in runs for code in run.start["participants"].values()}
    codes |= {name for run in runs if run.start.get("pseudonyms") for name in _names(run)}
    usual = Pseudonyms({code: code for code in codes})
    usual.learn(everybody)
    for run in runs:
        own = {name: str(code) for name, code in run.start["participants"].items()}
        seats = {*map(plain_words, own)}
        names = Pseudonyms(
            {name: usual.hide(name) for name in everybody if plain_words(name) not in seats} | own,
            common,
        )
        path = run.path.with_name(names.hide(run.path.name))
        hidden.append(replace(run, path=path, lines=names.hide(run.lines)))
    return hidden


def _names(run: Run) -> Iterator[str]:
    yield from run.start["participants"]
    for line in run.lines:
        yield from line["persons"] if line["type"] in ("scene", "context") else ()
        match line:
            case {"settings": {"study": {"names": list(further)}}}:
                yield from map(str, further)
        if line["type"] == "event" and line["kind"] in ("arrives", "leaves"):
            yield str(line.get("person") or line["text"].rpartition(" ")[0])
        elif line["type"] == "event":
            yield from filter(None, (line["speaker"], line["addressee"]))
