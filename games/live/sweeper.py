"""Released names, which now live in `core.duties` and `timekeeper`."""

from core.duties import start
from games.live.timekeeper import Timekeeper

__all__ = ["Timekeeper", "start"]
