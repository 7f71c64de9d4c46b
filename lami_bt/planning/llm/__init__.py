"""The `llm` planner: any OpenAI-compatible chat endpoint."""

from lami_bt.planning.llm.planner import LlmPlanner

__all__ = ["LlmPlanner"]
