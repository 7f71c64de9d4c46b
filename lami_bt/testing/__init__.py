"""Public: the rig for testing a leaf, a skill or a whole tree, and a scripted model server."""

from lami_bt.planning.conversation import Call
from lami_bt.testing.model_server import Answer, HttpFault, ScriptedModel
from lami_bt.testing.rig import Rig
from lami_bt.testing.scripted_planner import ScriptedPlanner

__all__ = ["Answer", "Call", "HttpFault", "Rig", "ScriptedModel", "ScriptedPlanner"]
