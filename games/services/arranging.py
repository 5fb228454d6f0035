"""Games that another app arranges, where neither player invited the other."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.refusals import Refusal
from games.models import Game, Private, Sides, Terms
from games.queries.lobby import live_game_of
from games.rules import Mark
from games.services import eligibility, invitations, openings, privacy, starting


def start_between(
    x: Player,
    o: Player,
    terms: Terms,
    *,
    origin: str,
    by_lot: bool = False,
    private: Private | None = None,
) -> Game:
    """Start a game now. For a rated one, the origin's policy must take sides as given.

    Whether the two wish to meet, blocks included, is for the caller to know. With `by_lot`, an
    Ultimate game begins with a drawn opening; a classic one has none to draw.
    """
    terms = eligibility.well_formed(terms)
    eligibility.check_can_be_seated(x, o, rated=terms.rated)
    eligibility.check_can_be_seated(o, x, rated=terms.rated)
    game = Game(**terms._asdict(), origin=origin, creator=x, creator_side=Mark.X)
    game.opening = openings.moves_to_draw(terms.rules, by_lot=by_lot)
    if game.rated and game.policy.sides is not Sides.AS_GIVEN:
        raise ValueError(f"Rated games of the origin {origin!r} choose their own sides.")
    with transaction.atomic():
        if game.has_live_clock:
            starting.lock_players(x.id, o.id)
            if live_game_of(x.id) or live_game_of(o.id):
                raise Refusal("busy", _("This player has begun another game meanwhile."))
        if private:
            # The explorer will never ask for it, so it must not stay in the explorer's queue.
            game.audience, game.in_explorer = private.audience, True
            privacy.name(private.audience, x.id, private.x_nickname)
            privacy.name(private.audience, o.id, private.o_nickname)
        starting.start_new(game, o, timezone.now())
    invitations.withdraw_live_posts(game)
    return game
