"""The staff's pages for accounts. `games.admin` adds the games to those of players and reports."""

from accounts.admin import access, log, players, reports
