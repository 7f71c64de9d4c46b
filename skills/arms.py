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


@skill(uses=ARMS)
def hand_object_over_to_person(
    robot: Robot, object_name: ObjectName, person_name: PersonName
) -> Behaviour:
    """Put an object into a person's hand. Not for a busy person, and not for a knife."""
    return perform(robot, Pick(object_name), Offer(to=person_name))


@skill(uses=ARMS)
def move_object_to_person(
    robot: Robot, object_name: ObjectName, person_name: PersonName
) -> Behaviour:
    """Set an object down on the table where a person can see and reach it."""
    return perform(robot, Pick(object_name), Place(near=person_name))


@skill(uses=ARMS)
def move_object_away_from_person(
    robot: Robot, object_name: ObjectName, person_name: PersonName
) -> Behaviour:
    """Set an object down further from a person, out of their way."""
    return perform(robot, Pick(object_name), Place(away_from=person_name))


@skill(uses=ARMS)
def put_object_on_object(
    robot: Robot, object_name: ObjectName, target_name: PlaceName
) -> Behaviour:
    """Put an object on a tray or a box, into a bin, or on a free spot of the table."""
    return perform(robot, Pick(object_name), Place(on=target_name))


@skill(uses=ARMS)
def pour_into(
    robot: Robot, source_container_name: ObjectName, target_container_name: ObjectName
) -> Behaviour:
    """Pour from one container into another, then put the first one back.

    The target may stand on the table or be in someone's hand.
    """
    return perform(robot, Pick(source_container_name), Tilt(over=target_container_name), PutBack())


@skill(uses=ARMS)
def point_at(robot: Robot, target_name: TargetName) -> Behaviour:
    """Point at an object or a person, to show where they are."""
    return perform(robot, Point(at=target_name))
