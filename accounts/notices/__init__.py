"""What a player is told on any page, by mail and by Web Push. See docs/notices.md.

kinds.py says how to add a kind of notice.
"""

from accounts.notices.kinds import Button, Entry, Kind, register
from accounts.notices.services import give
