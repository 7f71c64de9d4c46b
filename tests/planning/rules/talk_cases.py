"""Kinds of table talk that every planner built on the `Policy` must get right. Model-labelled.

Ada speaks. Ben is idle, but neither of them can reach the things. A wording `A >> B` is two turns,
and the second is judged. To try a planner, put it into a `Table` and call `misses`.
"""

import re
from dataclasses import dataclass

from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene

ROBOT, BEN, EITHER = ("Robot",), ("Ben",), ("Robot", "Ben")
KINDS = {"tray": "tray", "basket": "tray", "glass": "glass"}
DRINKS = ("tea", "water", "wine", "cola")


@dataclass(frozen=True)
class Talk:
    row: str
    things: str  # their names
    to: tuple[str, ...]
    outcome: str  # an expression for all of "<what the robot does>: <what it says>"
    wordings: tuple[str, ...]

    @property
    def scene(self) -> Scene:
        seats = {"Ada": (0.0, -1.2), "Ben": (1.2, 0.0), "Zoë": (0.0, 1.2)}
        things = [
            Object.of_kind(
                name,
                KINDS.get(name.split("_")[-1], "can"),
                (0.3 - 0.2 * index, 0.3 - 0.2 * index),
                contains=next((drink for drink in DRINKS if name.endswith(drink)), None),
            )
            for index, name in enumerate(self.things.split())
        ]
        return Scene.of(*(Person(*seat) for seat in seats.items()), *things)


def misses(table, talk: Talk) -> dict[str, str]:
    """What went wrong, of the wordings as written and as a speech recogniser gives them."""
    table.scene, found = talk.scene, {}
    bare = [re.sub(r"[,.!?]", "", wording).lower() for wording in talk.wordings]
    for wording in dict.fromkeys([*talk.wordings, *bare]):
        for to in talk.to:
            table.forget()
            done = [table.hears(f"Ada>{to}: {line}") for line in wording.split(" >> ")][-1]
            if not re.fullmatch(talk.outcome, f"{done}: {table.speech}"):
                found[f"{to}: {wording}"] = f"{done}: {table.speech}"
    return found


def talk(row: str, things: str, to: tuple[str, ...], outcome: str, *wordings: str) -> Talk:
    return Talk(row, things, to, outcome, wordings)


def brings(name: str, person: str = "Ada") -> str:
    return rf"hand {name} {person}: .*"


def offers(name: str) -> str:
    return rf"speaks: (?!.*don't see).*{name}[^.?]*\?"


def asks(name: str) -> str:
    return rf"speaks: Do you mean the {name}\?"


SILENT = "silent: "

# fmt: off
CASES = [
    talk("wrong source", "wallet tray", EITHER, brings("wallet"),
         "Bring me the wallet from the sofa.", "Could you get my wallet from the kitchen?",
         "Pass me the wallet on the shelf.", "Give me the wallet next to the lamp.",
         "Fetch the wallet from the tray."),
    talk("wrong source", "water", BEN, SILENT,
         "Can you get water from a cactus?", "Can you get some water from the shop?"),
    talk("wrong source", "wallet", ROBOT, offers("wallet"),
         "Is there a wallet on the sofa?", "Where is the wallet from the sofa?"),

    talk("is it there", "the_mustard", ROBOT, offers("mustard"),
         "Have you got some mustard?", "Is there any mustard?", "Do we have mustard?",
         "We have no mustard.", "There's no mustard left.", "We're out of French mustard.",
         "Where's the mustard?", "This needs mustard.", "Anybody got mustard?",
         "Have we got any musterd?", "There is no musterd."),
    talk("is it there", "grapes", ROBOT, offers("grapes"),
         "Are there any grapes?", "Have we got a grape?", "I haven't got any grapes."),
    talk("is it there", "napkin", ROBOT, offers("napkin"),
         "I have no napkin.", "I don't have a napkin.", "I haven't got a napkin to wipe it with."),
    talk("is it there", "napkin pen", ROBOT, brings("napkin"),
         "I have no napkin. >> Yes, please.", "Are there any napkins? >> Yes.",
         "We have no napkins. >> Yes.", "Where is the napkin? >> Yes.",
         "Where is the napkin? >> Give it to me."),
    talk("is it there", "napkin pen", ROBOT, "speaks: .*",
         "Is there a napkin? >> No, thanks.", "Where is the napkin? >> And the pen?"),
    talk("is it there", "salt", ROBOT, r"speaks: I don't see any pepper.*the salt\?",
         "This needs pepper.", "I have no pepper."),

    talk("terms of address", "biscuit", EITHER, brings("biscuit"),
         "Can I have a biscuit please mum?", "Daddy, pass me a biscuit.", "Pass a biscuit, love.",
         "I want another biscuit, Mum.", "Can I have a biscuit please, Christine?",
         "Give me a biscuit, grandma, please."),
    talk("stray comma", "salt", EITHER, brings("salt"),
         "Pass me, the salt.", "Can I have, the salt?", "Could you pass, the salt?",
         "Give me the, salt.", "Get me, some salt, please.", "I'd like, the salt."),

    talk("self-repair", "dowels", ROBOT, brings("dowels", "Zoë"),
         "Give the dowels to Ben, no, to Zoë.", "Pass the dowels to me, sorry, to Zoë.",
         "Give Ben, I mean Zoë, the dowels.", "Hand the dowels to Ben, no wait, Zoë.",
         "Give the dowels to Ben, no, to me, no, to Zoë."),
    talk("self-repair", "red_screwdriver blue_screwdriver saw", EITHER, brings("blue_screwdriver"),
         "Pass the red, sorry, the blue screwdriver.", "Pass the red, no, blue screwdriver.",
         "Pass the red screwdriver, sorry, blue screwdriver.",
         "Can I have the saw, I mean the blue screwdriver?",
         "Give me the red screwdriver, no, the blue one.",
         "Give the saw to me, sorry, the blue screwdriver."),
    talk("self-repair", "dowels saw tray basket", ROBOT, "put dowels tray: .*",
         "Put the saw, sorry, the dowels on the tray.",
         "Put the dowels in the basket, no, on the tray.",
         "Put the dowels on the basket, sorry, the tray.",
         "Put the dowels on the basket, no, the tray.",
         "Put the saw on the tray, no, the dowels."),

    talk("no self-repair", "tea sugar", EITHER, "(?!hand sugar).*",
         "Can I have tea, no sugar, Mum?", "Pass the tea, sorry, the sugar is in the way."),

    talk("two clauses", "dowels tray", ROBOT, "put dowels tray: .*|speaks: Sorry.*",
         "We're done with the dowels, put them in the tray.",
         "I've finished with the dowels, stick them on the tray.",
         "The dowels are in the way, move them to the tray.",
         "We're done with the dowels, tray is where they live.",
         "Okay, the dowels want tidying."),

    talk("not a request", "card keys", BEN, SILENT,
         "I need a good card now.", "We need a better card.", "I could do with a decent card.",
         "I said give us the keys.", "So I said, pass me the keys.", "She said give me the keys.",
         "I told him, give us the keys."),
    talk("not a request", "keys", ROBOT, brings("keys"), "I said give me the keys."),
    talk("offer, plan or possession", "pear rice ruler", BEN, SILENT,
         "Fancy a pear?", "Do you want a pear?", "Would you like some rice?", "Have a pear.",
         "Anyone for rice?", "Help yourself to rice.", "Help yourself to a pear.",
         "I'll have a pear later.", "I'm going to cook the rice.", "I'll get the ruler.",
         "I have my ruler here.", "I've got my ruler here.", "I've got the ruler.",
         "I have a pear in my bag.", "That's my ruler.", "I have no rice."),

    talk("names", "screwdriver", EITHER, brings("screwdriver"),
         "Pass the screw driver.", "Pass the screwdrivers.", "Give me the screw-driver."),
    talk("names", "die", EITHER, brings("die"), "Pass the dice.", "Can I have the die?"),
    talk("names", "gingerbread_man", EITHER, brings("gingerbread_man"),
         "Can I have the ginger bread man?", "Pass me a gingerbread man."),
    talk("names", "ice_cream", EITHER, brings("ice_cream"),
         "Pass the icecream.", "Can I have some ice-cream?"),
    talk("names", "dowels", EITHER, asks("dowels"), "Pass the dowls.", "Can I have a dowell?"),
    talk("names", "dowels", EITHER, brings("dowels"), "Pass the dowls. >> Yes."),
    talk("names", "dowels tray", ROBOT, "put dowels tray: .*", "Put the dowls on the tray >> Yes."),
    talk("names", "dowels", ROBOT, "speaks: .*", "Pass the dowls. >> No."),
    talk("names", "pan cola", ROBOT, "speaks: I don't see.*", "Pass the pen.", "Pass the cake."),

    talk("more words than the name", "the_toast", EITHER, brings("the_toast"),
         "Can I have a whole piece of toast?", "Pass the buttered toast."),
    talk("more words than the name", "the_water", EITHER, brings("the_water"),
         "Can I have a drink of water?", "I want a glass of water."),
    talk("more words than the name", "the_tea", EITHER, brings("the_tea"),
         "I want a cup of tea.", "Pass me that cup of tea.", "Pass the tea."),
    talk("more words than the name", "ribbon_box", EITHER, brings("ribbon_box"),
         "Pass me my box of coloured ribbons.", "Pass the ribbons.", "Pass the box."),
    talk("more words than the name", "pen", EITHER, brings("pen"), "Get me the black felt pen."),
    talk("more words than the name", "chocolate_orange", EITHER, brings("chocolate_orange"),
         "Can I have one of my mini chocolate orange things?"),
    talk("more words than the name", "wine", EITHER, brings("wine"),
         "Can I just have some of the new wine, please?"),
    talk("another thing", "apple the_orange red_pen butter", EITHER, "(speaks|silent): .*",
         "Pass the apple pie.", "Pass the orange juice.", "Pass the blue pen.",
         "Pass the peanut butter.", "Pass the butter knife.", "Pass the apple corer."),
    talk("another thing", "sugar dowels", BEN, SILENT,
         "We have no brown sugar.", "There is some brown sugar.", "There are no dowls."),

    *(
        talk("names that are common words", f"the_{word} cola red_glass", EITHER,
             brings(f"the_{word}"), f"Pass me the {word}.", f"Can I have the {word}, please?")
        for word in ("glasses", "paper", "drink", "card", "orange")
    ),
    talk("names that are common words", "the_glasses red_glass", EITHER, brings("red_glass"),
         "Pass me the glass."),
]
# fmt: on
