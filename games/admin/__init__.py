"""Staff may read games, but change them only through the services that keep ratings consistent."""

from games.admin import flags, games, players
