"""Limits a search by the work it has done, and not by the clock, so that a seed fixes the plan."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


class Exhausted(Exception):
    """The search has used up its budget."""


@dataclass
class Budget:
    """A unit of work takes about a microsecond on a desktop processor."""

    spent: float = 0.0
    limit: float = float("inf")

    def spend(self, work: float) -> None:
        self.spent += work
        if self.spent > self.limit:
            raise Exhausted

    @contextmanager
    def allowing(self, work: float) -> Iterator[None]:
        """This much more from now, whatever the limit was."""
        limit, self.limit = self.limit, self.spent + work
        try:
            yield
        finally:
            self.limit = limit
