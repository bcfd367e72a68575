"""What the command line can train and play in a game whose roster does not list it, and has no weights."""

from ..agent import Agent
from .guided.agent import GuidedAgent
from .guided.learner import GuidedLearner
from .learner import Learner
from .pixels.agent import PixelDqn
from .pixels.learner import PixelDqnLearner

AGENTS: tuple[type[Agent], ...] = GuidedAgent, PixelDqn
LEARNERS: tuple[type[Learner], ...] = GuidedLearner, PixelDqnLearner
