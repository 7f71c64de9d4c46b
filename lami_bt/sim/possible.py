"""What nobody can do, however things stand. Each check raises LamiError."""

from lami_bt.errors import LamiError
from lami_bt.scene.objects import Object


def check_lifting(thing: Object) -> None:
    if thing.fixed:
        raise LamiError(f"{thing.name} is fixed, so nobody can pick it up.")


def check_giving(giver: str, taker: str) -> None:
    if giver == taker:
        raise LamiError(f"{giver} is both giver and taker. Name somebody else.")


def check_pouring(source: Object, target: Object) -> None:
    if not source.traits.container:
        raise LamiError(f"{source.name} holds no liquid. Pour from a bottle, can or glass.")
    if not target.traits.open or target.name == source.name:
        raise LamiError(f"{source.name} cannot be poured into {target.name}. Name a glass.")
