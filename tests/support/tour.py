"""A site with one of everything, and a tour of its pages in their main states.

The names are Russian, so that any English on a Russian page is the site's own, and one of them
is as wide as a name can be.
"""

from datetime import timedelta
from typing import NamedTuple

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.conf import settings
from django.db.models import F
from django.utils import timezone

from accounts import following, tokens, unsubscribing
from accounts.guests import create_guest
from accounts.models import Block, OnlineLease, Player
from config.status import recording
from core import site_settings
from core.models import SiteSettings
from games.api import services as programs
from games.browse.explorer import counting
from games.computer import services as computer_games
from games.learn.examples import FIVE_BOARDS_TO_FOUR
from games.lobby import seeks
from games.models import Game, ImportJob, Seek, Terms
from games.notation import read_records
from games.play import phrases
from games.play.services import draws, endings, take_backs
from games.play.starting import invitations, rematches, seating
from games.records import import_jobs, imports
from tests.analysis.support import CLASSIC_WITH_BLUNDERS, THIRTEEN_MOVES, reviewed
from tests.puzzles.support import daily_for, fail, puzzle_where, solve
from tests.support.players import (
    PASSWORD,
    make_player,
    play,
    referee_case,
    start_game,
    win_rated_game,
)
from tests.tournaments import tour as tournaments


class Stop(NamedTuple):
    """With a `form`, the page is the answer to posting it."""

    player: Player | None
    path: str
    form: dict[str, str] | None = None
    status: int = 200


def tour():
    """Yields names and stops. Live games start only as they are reached, lest they time out."""
    anna, rival = make_player("Аня"), make_player("Жужжащий_Шмелище_Щщщ")
    yield from _at_the_board(make_player("Игрунья"), rival)
    yield from _finding_a_game(anna, rival).items()
    yield from _after_the_game(anna, rival).items()
    yield from _studying(anna, rival).items()
    yield from _solving(anna, rival).items()
    yield from _browsing(anna, rival).items()
    yield from _bots(anna).items()
    yield from ((name, Stop(*stop)) for name, *stop in tournaments.stops(rival))
    yield from _learning().items()
    yield from _settings(anna, rival).items()
    yield from _logging_in(rival).items()
    yield from _running_the_site()


def _at_the_board(player, rival):
    computer = Game(rules="ultimate", origin="computer", creator=player, creator_side="x")
    play(seating.start_new(computer, Player.objects.computer(8), timezone.now()), "5-5 5-1")
    yield "computer", Stop(player, computer.get_absolute_url())

    game = start_game(rival, player, "closed-both", "30+10", played="5-1")
    at_the_board = Stop(player, game.get_absolute_url())
    yield "first move", at_the_board
    play(game, THIRTEEN_MOVES.removeprefix("5-1"))
    yield "playing", at_the_board
    yield "looking back", Stop(player, f"{game.get_absolute_url()}?ply=5")
    phrases.say(game.id, "good-luck", by=rival)
    take_backs.ask_or_accept(game.id, by=player)
    take_backs.decline(game.id, by=rival)
    take_backs.ask_or_accept(game.id, by=rival)
    yield "take-backs and a phrase", at_the_board
    take_backs.decline(game.id, by=player)
    draws.offer_or_accept(game.id, by=rival)
    yield "draw offered", at_the_board
    Game.objects.filter(pk=game.pk).update(x_away_since=timezone.now() - timedelta(minutes=1))
    yield "opponent left", at_the_board
    yield "watching", Stop(None, game.get_absolute_url())
    yield "refusal", Stop(player, f"/games/{game.id}/move/", {"move": "1-1", "ply": "13"}, 409)
    invitations.invite(Terms("closed", "3d"), by=rival, in_lobby=True)
    for name, clock in (("Торопыжка", "1+0"), ("Тихоня", "10+5")):
        seeker = make_player(name)
        seeks.seek(Terms("closed-both", clock, rated=True), by=seeker)
    _keep_waiting()
    yield "home with lists", Stop(player, "/")
    yield "lobby", Stop(player, "/lobby/")
    yield "being played", Stop(None, "/games/live/")
    yield "searching elsewhere", Stop(seeker, "/rules/")
    yield "nearby seeks", Stop(seeker, "/seek/")
    second = invitations.challenge(Terms("closed", "3+2"), player, by=make_player("Торопыга"))
    yield "second game", Stop(player, second.get_absolute_url())


def _keep_waiting():
    now = timezone.now()
    Seek.objects.update(created_at=now - timedelta(minutes=1), expires_at=now + timedelta(hours=1))


def _finding_a_game(anna, rival):
    link = invitations.invite(Terms("ultimate-both", "3d", rated=True), by=anna)
    newcomer = make_player("Новенькая")
    invitations.challenge(Terms("closed-both", "7d"), newcomer, by=rival)
    return {
        "home": Stop(None, "/"),
        "challenged": Stop(newcomer, "/"),
        "notices": Stop(newcomer, "/notices/"),
        "no notices": Stop(None, "/notices/"),
        "new game": Stop(anna, "/games/new/?opponent=computer&clock=custom"),
        "new game refused": Stop(anna, "/games/new/", {"rules": "ultimate", "clock": "0+0"}, 400),
        "seek": Stop(create_guest(), "/seek/new/", {"pool": "closed 3+2"}),
        "waiting": Stop(anna, link.get_absolute_url()),
        "invited": Stop(None, link.get_absolute_url()),
    }


def _after_the_game(anna, rival):
    moves = referee_case("a drawn board completes the mover's line")
    won = start_game(rival, anna, "ultimate-both", "3+2", played=moves)
    games = {
        "finished": win_rated_game(anna, rival),
        "rematch offered": rematches.offer_or_accept(won.id, by=rival),
        "aborted": endings.abort(start_game(rival, anna).id, by=rival),
    }
    return {name: Stop(anna, game.get_absolute_url()) for name, game in games.items()}


def _studying(anna, rival):
    game = reviewed(start_game(rival, anna, "classic", played=CLASSIC_WITH_BLUNDERS))
    unreviewed = endings.resign(start_game(anna, rival, played=THIRTEEN_MOVES).id, by=rival)
    record = f'[X "Аня"]\n[O "Бабушка"]\n[Rules "closed"]\n{THIRTEEN_MOVES}'
    imports.store_new(read_records(record), by=anna)
    imported = anna.imports.get()
    import_jobs.queue(record.encode(), by=rival)
    # As if a process had it, so that the server leaves it running.
    ImportJob.objects.update(
        attempt=1, percent=40, leased_until=F("started_at") + timedelta(days=1)
    )
    return {
        "analysis": Stop(anna, "/analysis/?rules=classic&moves=5 1 (9 3) 2&at=3"),
        "playing out": Stop(anna, "/analysis/play/?rules=classic&moves=5 1&level=1&side=x"),
        "editor": Stop(anna, "/editor/?rules=classic&start=xx....... o -"),
        "review": Stop(anna, f"/games/{game.id}/review/"),
        "review under way": Stop(anna, f"/games/{unreviewed.id}/review/"),
        "puzzle": Stop(anna, f"/games/{game.id}/review/2/"),
        "what to work on": Stop(anna, "/learn/mistakes/"),
        "nothing to work on": Stop(None, "/learn/mistakes/"),
        "own mistake": Stop(anna, f"/learn/mistakes/{game.id}/2/?show=solution"),
        "imports": Stop(anna, "/imports/"),
        "import under way": Stop(rival, "/imports/"),
        "import refused": Stop(anna, "/imports/", {"text": "1. 5-5 4-4"}, 400),
        "imported game": Stop(anna, f"/imports/{imported.id}/"),
        "delete imports": Stop(anna, "/imports/delete/"),
    }


def _solving(anna, rival):
    daily, missed = daily_for(timezone.localdate()), puzzle_where()
    for player in (anna, rival):
        solve(daily, player)
    fail(missed, anna)
    return {
        "trainer": Stop(None, missed.get_absolute_url()),
        "wrong move": Stop(anna, missed.get_absolute_url()),
        "daily puzzle": Stop(anna, "/puzzles/daily/?rules=ultimate"),
        "puzzle run": Stop(anna, "/puzzles/run/"),
        "puzzle themes": Stop(anna, "/puzzles/themes/"),
        "no puzzles left": Stop(anna, "/puzzles/?rules=closed&theme=won-board"),
        "blank boards": Stop(None, "/paper/"),
        "rules to print": Stop(None, "/paper/rules/"),
        "puzzles to print": Stop(None, "/paper/puzzles/"),
        "course": Stop(anna, "/learn/"),
        "chapter": Stop(None, "/learn/sending/"),
        "exercise": Stop(anna, "/learn/sending/1/?show=solution"),
        "puzzle leaderboard": Stop(anna, "/puzzles/leaderboard/"),
    }


def _browsing(anna, rival):
    win_rated_game(rival, anna)
    win_rated_game(anna, rival)
    counting.count_finished_games()
    for friend in (rival, make_player("Соня")):
        following.follow(friend, by=anna)
    OnlineLease.objects.update_or_create(
        player=rival, defaults={"expires_at": timezone.now() + timedelta(hours=1)}
    )
    return {
        "following": Stop(anna, "/following/"),
        "leaderboard": Stop(anna, "/leaderboard/?ladder=classic"),
        "empty leaderboard": Stop(None, "/leaderboard/"),
        "solo ladder": Stop(None, "/leaderboard/?ladder=solo"),
        "archive": Stop(anna, "/games/"),
        "profile": Stop(anna, f"/players/{rival.username}/"),
        "player search": Stop(None, "/players/?name=Ж"),
        "explorer": Stop(None, "/explorer/?moves=5-1"),
        "API": Stop(None, "/api/docs/"),
        "not found": Stop(None, "/no-such-page/", status=404),
    }


def _bots(anna):
    bot, later = make_player("Робот", kind=Player.Kind.BOT), timezone.now() + timedelta(hours=1)
    game = computer_games.start(Terms("closed-most", rated=True), 1, by=bot)
    play(game, FIVE_BOARDS_TO_FOUR)
    OnlineLease.objects.create(player=bot, expires_at=later)
    programs.save_sent_until(bot.id, later)
    return {
        "bots": Stop(make_player("Изобретатель"), "/bots/"),
        "bot ready": Stop(
            make_player("Самоделка"), "/bots/token/", {"understood": "on", "seed": "1"}
        ),
        "bots' ladder": Stop(anna, "/leaderboard/?ladder=bots"),
        "bot's profile": Stop(anna, f"/players/{bot.username}/"),
        "won on boards": Stop(anna, game.get_absolute_url()),
    }


def _learning():
    return {
        "rules": Stop(None, "/rules/"),
        "site rules": Stop(None, "/rules/site/"),
        "lesson": Stop(None, "/lesson/?step=2&move=1-1"),
        "local": Stop(None, "/local/?rules=closed-both&moves=5-3"),
    }


def _settings(anna, rival):
    tokens.issue(anna, "Мой бот")
    Block.objects.create(blocker=anna, blocked=make_player("Задира"))
    address = EmailAddress.objects.create(user=anna, email="anna@example.com", primary=True)
    unsubscribe = unsubscribing.link(anna, "wants_turn_mail")
    return {
        "settings": Stop(anna, "/settings/"),
        "unsubscribe": Stop(None, unsubscribe.removeprefix(settings.SITE_URL)),
        "offline": Stop(None, "/offline/"),
        "guest's settings": Stop(None, "/settings/"),
        "report": Stop(anna, f"/players/{rival.username}/report/"),
        "password asked": Stop(anna, "/accounts/reauthenticate/"),
        "new token": Stop(anna, "/settings/tokens/new/"),
        "token issued": Stop(anna, "/settings/tokens/new/", {"name": "Второй бот", "seed": "1"}),
        "declare a bot": Stop(anna, "/settings/bot/"),
        "delete account": Stop(anna, "/settings/delete/"),
        "email": Stop(anna, "/accounts/email/"),
        "confirm email": Stop(
            anna, f"/accounts/confirm-email/{EmailConfirmationHMAC(address).key}/"
        ),
        "change password": Stop(anna, "/accounts/password/change/"),
        "two-factor set-up": _with_password(anna, "/accounts/2fa/totp/activate/"),
        "log out": Stop(anna, "/accounts/logout/"),
    }


def _logging_in(forgetful):
    careful = make_player("Осторожная")
    TOTP.activate(careful, generate_totp_secret())
    RecoveryCodes.activate(careful)
    key = f"{user_pk_to_url_str(forgetful)}-{default_token_generator.make_token(forgetful)}"
    weak = {"username": "Аня", "password1": "123", "password2": "123"}
    return {
        "sign-up refused": Stop(None, "/accounts/signup/", weak),
        "log in": Stop(None, "/accounts/login/"),
        "reset password": Stop(None, "/accounts/password/reset/"),
        "new password": Stop(None, f"/accounts/password/reset/key/{key}/"),
        "spent link": Stop(None, "/accounts/password/reset/key/1-spent/"),
        "two-factor": Stop(careful, "/accounts/2fa/"),
        "recovery codes": _with_password(careful, "/accounts/2fa/recovery-codes/"),
        "code asked": Stop(None, "/accounts/login/", {"login": "Осторожная", "password": PASSWORD}),
    }


def _running_the_site():
    """Last, since it closes sign-ups."""
    text = {"ru": "# Правила\nИграйте честно."}
    SiteSettings(
        takes_sign_ups=False,
        contact="keeper@example.org",
        announcements={"ru": "В полночь сайт закроется на пять минут."},
        terms_of_use=text,
        privacy_notes=text,
    ).save()
    site_settings.refresh()
    recording.record()
    yield "privacy", Stop(None, "/privacy/")
    yield "terms", Stop(None, "/terms/")
    yield "sign-ups closed", Stop(None, "/accounts/signup/")
    yield "status", Stop(make_player("Хозяйка", is_staff=True, is_superuser=True), "/status/")


def _with_password(player, path):
    return Stop(player, "/accounts/reauthenticate/", {"password": PASSWORD, "next": path})
