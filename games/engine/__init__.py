"""The computer player. Importing it is cheap: numba loads with the first ultimate search."""

from games.engine.evaluation import Candidate, Evaluation
from games.engine.searching import EngineUnavailable, search, warm_up
