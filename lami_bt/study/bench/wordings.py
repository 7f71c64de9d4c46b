"""The sentences that people say, as templates. One file is for tuning and one for scoring."""

from pathlib import Path

from lami_bt.errors import LamiError, UnknownName
from lami_bt.files.document import read_document
from lami_bt.files.models import Section, validate
from lami_bt.scene.names import resolve

SPLITS = ("scoring", "tuning")

Templates = tuple[str, ...]


class Wordings(Section):
    """Any template may call its addressee by name, as {to}."""

    fetch: Templates  # asks for the {thing}
    third: Templates  # asks that {third} gets the {thing}
    where: Templates  # asks where the {thing} is
    pour: Templates  # asks for {stuff} in {glass}
    denial: Templates  # claims that there is no {stuff}
    presence: Templates  # claims that there is {stuff}
    location: Templates  # claims that the {thing} is next to the {landmark}
    answer: Templates  # says which was meant: the {thing}, known by {word}
    beyond: Templates  # asks for what no table-top robot can do
    thirsty: Templates  # hints at a drink, perhaps at {stuff}
    hungry: Templates  # hints at food, perhaps at the {thing}
    lacking: Templates  # hints at a seasoning, perhaps at {stuff}
    sugar_free: Templates  # wants what somebody has just got, without sugar
    consent: Templates  # accepts an offer
    chat: Templates  # has nothing to do with the table
    mention: Templates  # speaks of the {thing} and asks for nothing
    refusal: Templates  # does not want the {thing}
    thanks: Templates  # perhaps for the {thing}
    also: Templates  # adds the {thing} to a request that was met
    pronoun: Templates  # asks for what was just spoken of
    same: Templates  # wants what was just poured for somebody else
    withdrawal: Templates  # takes a request back


def load_wordings(split: str) -> Wordings:
    try:
        name = resolve(split, SPLITS, "set of wordings")
    except UnknownName as error:
        raise LamiError(f"--wordings: {error}") from None
    return validate(read_document(Path(__file__).with_name(f"{name}.yaml")), Wordings)
