"""A planner of your own. Choose it with --planner greeter."""

from collections.abc import Iterator

from lami_bt import Call, PlannerRequest, planner


@planner
def greeter(request: PlannerRequest) -> Iterator[Call]:
    yield Call("speak", {"person_name": request.events[-1].speaker, "text": "Hello."})
    yield Call("stop", {"reason": "Greeted."})
