"""The `hybrid` planner: a language model reads what was said, and the policy of `rules` decides."""

from lami_bt.planning.hybrid.planner import HybridPlanner

__all__ = ["HybridPlanner"]
