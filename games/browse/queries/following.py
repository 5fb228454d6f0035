"""What the players whom somebody follows are doing."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from accounts.following import seen_online
from accounts.models import Follow, Player
from core.exists import row_exists
from games.browse.queries.archive import Filters, finished_games
from games.models import Game, Presence, Status, Terms
from games.play.queries import busy

MOST_ON_CARD = 5
DEFAULT_TERMS = Terms("ultimate", "5+3", rated=False)


class Friend(NamedTuple):
    player: Player
    is_online: bool
    # The game that they are playing, if they are online.
    game: Game | None

    @property
    def is_busy(self) -> bool:
        return self.game is not None and busy.makes_busy(self.game)


def friends_of(player_id: int) -> list[Friend]:
    """Those free to play first, then those playing. Hidden players appear offline."""
    players = list(Player.objects.filter(followers__follower=player_id))
    online = seen_online([player.id for player in players])
    games = _current_games(online) if online else {}
    friends = [Friend(player, player.id in online, games.get(player.id)) for player in players]
    return sorted(friends, key=_order)


def friends_card_context(me: Player | None) -> dict[str, object]:
    """For the home page's card, which lists the first few who are online."""
    friends = friends_of(me.id) if me and row_exists(Follow, follower_id=me.id) else []
    online = [friend for friend in friends if friend.is_online][:MOST_ON_CARD]
    terms = usual_terms(me.id) if me and online else None
    return {"me": me, "follows_anybody": bool(friends), "online": online, "terms": terms}


def usual_terms(player_id: int) -> Terms:
    """Those of the player's last game, for the one-click challenge."""
    for game in finished_games(Filters(player_id), size=1).rows:
        return Terms(game.rules, game.clock, game.rated)
    return DEFAULT_TERMS


def _order(friend: Friend) -> tuple[bool, bool, str]:
    return not friend.is_online, friend.is_busy, friend.player.username.casefold()


def _current_games(player_ids: set[int]) -> dict[int, Game]:
    """Each one's newest game that keeps them busy, or that they have open against a person."""
    games = {}
    running = Game.objects.filter(status=Status.PLAYING).exclude(origin__in=busy.waiting_origins())
    for side in "xo":
        is_open = Exists(Presence.objects.filter(game=OuterRef("pk"), player=OuterRef(side)))
        seated = running.filter(**{f"{side}__in": player_ids})
        for game in seated.filter(Q(pk__in=busy.games()) | Q(is_open)):
            games[getattr(game, f"{side}_id"), game.started_at] = game
    return {player_id: games[player_id, at] for player_id, at in sorted(games)}
