"""The reader and the policy, joined into a planner."""

from lami_bt.phrases import Phrases
from lami_bt.planning.protocol import Reply, Request
from lami_bt.planning.rules.policy import Policy
from lami_bt.planning.rules.reader import Reader


class RulesPlanner:
    """Answers within the tick in which it is asked."""

    name = "rules"
    model: str | None = None

    def __init__(self, phrases: Phrases, reader: Reader | None = None) -> None:
        """A reader remembers nothing, so several planners may share one."""
        self._reader = reader or Reader(phrases)
        self._policy = Policy(phrases)

    def ask(self, request: Request) -> Reply:
        turn = request.conversation.current
        if turn.exchanges:
            return self._policy.follow_up(request)
        persons = list(request.scene.persons)
        readings = [self._reader.read(event.words, persons) for event in turn.speech]
        return self._policy.decide(request, readings)

    def close(self) -> None:
        """It holds nothing that needs closing."""
