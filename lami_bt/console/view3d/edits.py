"""Carries out what the operator does in the 3D view. It runs beside the tree, between ticks."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from lami_bt.app.layers import YAML
from lami_bt.app.profile import Profile
from lami_bt.app.session import Session
from lami_bt.errors import LamiError
from lami_bt.files.folders import refuse_reserved_name
from lami_bt.files.models import Section, explain
from lami_bt.scenario.expect import MAX_DISTANCE_M, Length
from lami_bt.scenario.layout import stood
from lami_bt.scenario.scenario import save_scene
from lami_bt.scene.names import resolve
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ROBOT, Scene
from lami_bt.sim.physics import landing

Name = Annotated[str, Field(max_length=200)]


class _Edit(Section):
    command: Literal["edit_scene"]


class _Move(_Edit):
    edit: Literal["move"]
    object: Name
    to: tuple[Length, Length]


class _Give(_Edit):
    edit: Literal["give"]
    object: Name
    person: Name


class _PutDown(_Edit):
    edit: Literal["put_down"]
    object: Name


class _Save(_Edit):
    edit: Literal["save"]
    name: Name


_AnyEdit = _Move | _Give | _PutDown | _Save
_EDITS: TypeAdapter[_AnyEdit] = TypeAdapter(Annotated[_AnyEdit, Field(discriminator="edit")])


def apply_edit(command: dict[str, Any], session: Session, profile: Profile) -> str | None:
    """Returns a message for the operator, if there is one. Raises LamiError for a bad edit."""
    try:
        edit = _EDITS.validate_python(command)
    except ValidationError as error:
        details = error.errors()[0]
        if not details["loc"]:
            raise LamiError("A scene's `edit` is move, give, put_down or save.") from None
        where = ".".join(map(str, details["loc"][:2]))
        raise LamiError(f"The scene edit {where}: {explain(details)}") from None
    room = session.room
    if isinstance(edit, _Save):
        path = _scenario_path(edit.name, profile)
        save_scene(room.scene, path)
        return profile.phrases("view3d.saved", path=path)
    thing = room.scene.objects[resolve(edit.object, room.scene.objects, "object")]
    if thing.held_by == ROBOT:
        raise LamiError(f"The robot holds {thing.name}. Wait until it has let go.")
    if isinstance(edit, _Move):
        room.act("moves", thing.name, _dropped(room.scene, thing, *edit.to).at)
    elif isinstance(edit, _Give):
        room.act("holds", edit.person, thing.name)
    elif thing.held_by:
        room.act("puts_down", thing.held_by, thing.name)
    else:
        raise LamiError(f"Nobody holds {thing.name}. Choose what somebody has in their hand.")
    return None


def _dropped(scene: Scene, thing: Object, x: float, y: float) -> Object:
    """On the table, or on or in what stands there and takes things."""
    if not scene.over_table((x, y)):
        raise LamiError(f"That is off the table. Drop {thing.name} on the table or on a person.")
    held = (o.name for o in scene.objects.values() if o.held_by)
    others = scene.without(thing.name, *held, *_riders(scene, thing))
    surfaces = others.without(*(o.name for o in others.objects.values() if not o.traits.takes))
    above = replace(thing.upright(), at=(x, y, MAX_DISTANCE_M))
    try:
        return stood(others, replace(above, at=(x, y, landing(surfaces, above).z)))
    except LamiError:
        raise LamiError(f"There is no room for {thing.name} there. Choose a free spot.") from None


def _riders(scene: Scene, thing: Object) -> list[str]:
    return [name for o in scene.resting_on(thing) for name in (o.name, *_riders(scene, o))]


def _scenario_path(name: str, profile: Profile) -> Path:
    stem = re.sub(r"\.ya?ml$", "", name.strip()).replace(" ", "_")
    if not re.fullmatch(r"[^\W_][\w-]{0,59}", stem):
        raise LamiError("Name the scenario with letters, digits, _ and -, 60 at most.")
    refuse_reserved_name(stem)
    folder = profile.layers.profile
    # In a profile, the file would take the place of a built-in namesake.
    if folder and stem in profile.layers.all("scenarios", *YAML):
        raise LamiError(f'There is a scenario "{stem}" already. Choose another name.')
    return (folder / "scenarios" if folder else Path.cwd()) / f"{stem}.yaml"
