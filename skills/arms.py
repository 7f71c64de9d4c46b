"""Tools that move the arms, each put together from motion primitives."""

from lami_bt import (
    ARMS,
    Behaviour,
    Hold,
    LamiError,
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


@skill(uses=ARMS, role="put_beside")
def put_object_beside(robot: Robot, object_name: ObjectName, target_name: TargetName) -> Behaviour:
    """Put an object next to another object, or next to a person."""
    if target_name in robot.scene.persons:
        return perform(robot, Pick(object_name), Place(near=target_name))
    if target_name not in robot.scene.objects:
        raise LamiError(robot.phrases("arms.not_beside", target=target_name))
    return perform(robot, Pick(object_name), Place(beside=target_name))


@skill(uses=ARMS, role="put_there")
def put_object_where_person_points(
    robot: Robot, object_name: ObjectName, person_name: PersonName
) -> Behaviour:
    """Put an object on the spot that a person has pointed at."""
    spot = robot.scene.persons[person_name].pointed_spot
    if spot is None:
        raise LamiError(robot.phrases("arms.not_pointed", person=person_name))
    return perform(robot, Pick(object_name), Place(at=spot))


@skill(uses=ARMS, role="hold")
def hold_object_for_person(
    robot: Robot, object_name: ObjectName, person_name: PersonName
) -> Behaviour:
    """Hold an object still while a person works on it, until they take it or say so."""
    return perform(robot, Pick(object_name), Hold(to=person_name))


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
