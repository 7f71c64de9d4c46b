"""The leaves that play an arm action, and those that halt it."""

from lami_bt.behaviours.arms.action import perform
from lami_bt.behaviours.arms.halt import Halt

__all__ = ["Halt", "perform"]
