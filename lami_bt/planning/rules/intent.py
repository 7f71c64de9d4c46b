"""What a speaker wants, apart from any scene: all that a reader tells the policy."""

from dataclasses import dataclass, field
from typing import Literal

# People as a speaker refers to them. Any other value is a person's name.
ME = "me"
YOU = "you"
THEM = "them"  # him, her or them: the third person who was last spoken of
EVERYONE = "everyone"
SOMEONE = "someone"  # perhaps not the speaker: another person was named, and has no other part

THERE = "there"  # as a relation: where the speaker points

Act = Literal[
    # Work for the arms.
    "bring",  # thing, recipient
    "pour",  # thing: the liquid or its bottle; target: the glass, else the recipient's
    "put",  # thing, relation, target; with no target, THERE or else down on the table
    "discard",  # thing
    "put_away",  # thing, into whatever takes it
    "hold",  # thing, for the recipient
    "move_away",  # thing, from the recipient
    "point",  # thing, or recipient
    # Questions.
    "where",  # thing
    "exists",  # thing
    "list",  # thing: a sort of thing, such as drinks; target: what they are on or in
    "read",  # thing: what has the text, a part such as "step two", or both
    "identify",  # thing: "what is that?"
    "who",
    "abilities",
    # Statements about the table, here and now.
    "claim_present",  # thing
    "claim_only",  # thing, and no other of its sort
    "claim_absent",  # thing
    "claim_empty",  # thing
    "claim_place",  # thing, relation, target or recipient
    # What only the dialogue gives a meaning to.
    "mention",  # a bare thing: an answer, or with `polite` a request
    "again",  # the last request, with whichever of thing, target and recipient is given
    "withdraw",  # thing, else whatever was just asked for
    "yes",
    "no",
    "dont_know",
    # Answered only if the robot was addressed.
    "hint",  # thing: what might help someone who has not asked for it
    "forbid",  # a prohibition that takes no request back
    "greet",
    "thanks",
    "bye",
    "remark",  # talk that asks for nothing; thing: what a later "it" may stand for
    "unable",  # a request that no skill covers
    "unsure",  # not understood
    "answer",  # text: the reader's own answer to a general question
]

ARM_ACTS = frozenset({"bring", "pour", "put", "discard", "put_away", "hold", "move_away", "point"})
QUESTIONS = frozenset({"where", "exists", "list", "read"})
CLAIMS = frozenset({"claim_present", "claim_only", "claim_absent", "claim_empty", "claim_place"})


@dataclass(frozen=True)
class Description:
    """An object as somebody spoke of it. With neither words nor names, it is "it".

    A reader that knows the scene sets `names` instead of `words`: one name if it is sure, and
    several to make the robot ask which. For "none of these", it sets `names=()` and `text`.
    With `doubtful`, the names are a guess: the robot asks before it moves, and corrects nobody.
    """

    words: tuple[str, ...] = ()  # lower case, without accents or articles: ("red", "glass")
    names: tuple[str, ...] | None = None
    text: str = ""  # to say it back: "red glass"
    owner: str | None = None
    any_one: bool = False  # "a glass", "either"
    every: bool = False  # "all the cans"; with `other` "the rest", and with a count of 2 "both"
    count: int | None = None  # "two glasses"
    other: bool = False  # not the one that was last spoken of
    excepted: tuple["Description", ...] = ()  # "but the knife"
    relation: str | None = None  # on, in, near, behind, before, under, leftof, rightof, with(out)
    landmark: "Description | None" = None
    beside: str | None = None  # a person, in place of a landmark
    doubtful: bool = False
    definite: bool = field(default=False, compare=False)  # "the glass", "my glass"
    pointing: bool = field(default=False, compare=False)  # "that glass", "these"

    @property
    def is_pronoun(self) -> bool:
        return not self.words and self.names is None


@dataclass(frozen=True)
class Intent:
    """One request, question or statement. The comments on `Act` say which fields count."""

    act: Act
    thing: Description | None = None
    target: Description | None = None
    recipient: str | None = None  # the speaker, if a request names nobody
    relation: str | None = None
    set_down: bool = False  # on the table, not into the hand
    inside: bool = False  # "in there", which is never the bare table
    instead: bool = False  # replaces the speaker's request before it
    polite: bool = False
    text: str = ""
    reported: bool = False  # after "I said": to the robot it insists, to others it may be a story

    @property
    def is_doubtful(self) -> bool:
        return any(said and said.doubtful for said in (self.thing, self.target))
