"""The site's own settings, in the demo's environment and with its command and banner."""

from typing import Any

from config.demo.environment import isolate

isolate()

from config.settings import *  # noqa: E402, F403
from config.settings import BASE_DIR, INSTALLED_APPS, TEMPLATES  # noqa: E402

# First, so that its `serve` and its base.html are the ones found.
INSTALLED_APPS.insert(0, "config.demo")
_templates: dict[str, Any] = TEMPLATES[0]
_templates["DIRS"].insert(0, BASE_DIR / "templates/demo")
_templates["OPTIONS"]["context_processors"].append("config.demo.events.context_processor")

# Cookies ignore the port, and a guest of the real site is known only by theirs.
SESSION_COOKIE_NAME = "demo_sessionid"
