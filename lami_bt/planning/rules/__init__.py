"""The planner that needs no model: a reader turns speech into intents, and a policy decides.

The two meet only in `Intent`. To read with something else, such as a language model, build
intents from its answer and hand them to a `Policy`, which keeps the dialogue's memory.
"""

from lami_bt.planning.rules.intent import ME, THEM, YOU, Act, Description, Intent
from lami_bt.planning.rules.policy import Policy, RulesPlanner
from lami_bt.planning.rules.reader import Reader

__all__ = ["ME", "THEM", "YOU", "Act", "Description", "Intent", "Policy", "Reader", "RulesPlanner"]
