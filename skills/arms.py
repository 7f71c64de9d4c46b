"""Tools that move the arms, each put together from motion primitives."""

from lami_bt import (
    ARMS,
    Behaviour,
    ObjectName,
    Offer,
    PersonName,
    Pick,
    Place,
    PlaceName,
    Point,
    PutBack,
    Robot,
    TargetName,
    Tilt,
    perform,
    skill,
)


@skill(uses=ARMS, role="hand_over")
def hand_object_over_to_person(
    robot: Robot, object_name: ObjectName, person_name: PersonName
) -> Behaviour:
    """Give an object to the person who wants it."""
    return perform(robot, Pick(object_name), Offer(to=person_name))


@skill(uses=ARMS, role="set_down")
def move_object_to_person(
    robot: Robot, object_name: ObjectName, person_name: PersonName
) -> Behaviour:
    """Set an object down near a person who is busy, or if it is sharp."""
    return perform(robot, Pick(object_name), Place(near=person_name))


@skill(uses=ARMS, role="move_away")
def move_object_away_from_person(
    robot: Robot, object_name: ObjectName, person_name: PersonName
) -> Behaviour:
    """Move an object out of a person's way."""
    return perform(robot, Pick(object_name), Place(away_from=person_name))


@skill(uses=ARMS, role="put")
def put_object_on_object(
    robot: Robot, object_name: ObjectName, target_name: PlaceName
) -> Behaviour:
    """Put an object on a tray, in a bin, or aside on the_table."""
    return perform(robot, Pick(object_name), Place(on=target_name))


@skill(uses=ARMS, role="pour")
def pour_into(
    robot: Robot, source_container_name: ObjectName, target_container_name: ObjectName
) -> Behaviour:
    """Pour a drink into a glass. Somebody may be holding the glass."""
    return perform(robot, Pick(source_container_name), Tilt(over=target_container_name), PutBack())


@skill(uses=ARMS, role="point")
def point_at(robot: Robot, target_name: TargetName) -> Behaviour:
    """Point at an object or a person."""
    return perform(robot, Point(at=target_name))
