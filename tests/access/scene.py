"""Alice's corner of a site, arranged so that each action would succeed if she asked for it."""

from datetime import timedelta

from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.db import transaction
from django.utils import timezone

from accounts import tokens
from accounts.guests import create_guest
from accounts.models import Block, Player
from games.lobby import seeks
from games.models import Game, Move, Seek, Terms
from games.notation import read_records
from games.play.services import draws, take_backs
from games.play.starting import invitations, rematches, seating
from games.records import imports
from puzzles.models import Attempt
from tests.puzzles.support import daily_for
from tests.support.players import client_of, make_player, play, start_game
from tournaments.models import Entry, Member
from tournaments.services import creating, entries, organising, series

STRANGERS = ("visitor", "guest", "wrong player", "closed account", "logged-out tab")
SECRETS = ("alice@example.com", "her-token", "her-import", "her-pupil")


class Scene:
    """The closed account and the logged-out tab are Alice's own, which asks the most of a door."""

    # In one transaction, so that a running server never sees the scene half made.
    @transaction.atomic
    def __init__(self):
        self.alice = alice = make_player("alice", email="alice@example.com")
        self.carol, bob = make_player("carol"), make_player("bob")
        self.tokens = {player: tokens.issue(player, "a token") for player in (alice, self.carol)}
        alice.api_tokens.update(name="her-token")
        TOTP.activate(alice, generate_totp_secret())
        RecoveryCodes.activate(alice)
        Block.objects.create(blocker=alice, blocked=make_player("dana"))
        imports.store_new(read_records('[X "her-import"]\n5-5 5-1'), by=alice)
        imported = alice.imports.get()

        playing = start_game(alice, bob, clock="10+0", played="5-5 5-1")
        draws.offer_or_accept(playing.id, by=bob)
        take_backs.ask_or_accept(playing.id, by=bob)
        Game.objects.update(x_away_since=None, o_away_since=timezone.now() - timedelta(minutes=1))
        finished = start_game(alice, bob, "classic", played="1 4 2 5 3")
        rematches.offer_or_accept(finished.id, by=bob)
        computer = Game(rules="ultimate", origin="computer", creator=alice, creator_side="x")
        play(seating.start_new(computer, Player.objects.computer(1), timezone.now()), "5-5")
        # Or a running server's computer would change the scene by moving.
        Game.objects.update(computer_due_at=None)

        arena = creating.create(by=alice, name="Open cup")
        entries.join(arena.id, by=alice)

        lesson = creating.create(by=alice, name="her-lesson", private=True)

        last_week = creating.create(by=alice, name="her-lesson", private=True)
        entries.join(last_week.id, by=create_guest(), nickname="her-pupil")
        organising.cancel(last_week.id, by=alice)
        term = series.again(last_week.id, by=alice).series
        tomorrow = timezone.now() + timedelta(days=1)
        weekly = series.create_weekly(by=alice, name="Weekly cup", starts_at=tomorrow)

        self.names = {
            "last_week": last_week.id,
            "weekly": weekly.series_id,
            "series": term.id,
            "member": term.members.get().id,
            "arena": arena.id,
            "entry": entries.join(arena.id, by=bob).id,
            "lesson": lesson.id,
            "child": entries.join(lesson.id, by=create_guest(), nickname="her-pupil").id,
            "playing": playing.id,
            "fresh": start_game(alice, bob).id,
            "finished": finished.id,
            "computer": computer.id,
            "challenge": invitations.challenge(Terms("classic"), alice, by=bob).id,
            "imported": imported.id,
            "seek": seeks.seek(Terms("closed-both", "7d"), by=make_player("erin")).id,
            "puzzle": daily_for(timezone.localdate()).id,
            "token": alice.api_tokens.get().id,
        }
        far_off = timezone.now() + timedelta(hours=1)
        Seek.objects.create(
            player=alice,
            rules="closed",
            rated=False,
            rating=1200,
            created_at=timezone.now(),
            expires_at=far_off,
        )

    def make_bots(self):
        Player.objects.filter(username__in=["alice", "carol"]).update(kind=Player.Kind.BOT)

    def credentials(self, who):
        """A client with that person's cookies, and their token. Call `lapse` before using them."""
        if who in ("visitor", "guest"):
            return client_of(create_guest() if who == "guest" else None), None
        player = self.carol if who == "wrong player" else self.alice
        if who == "logged-out tab":
            return client_of(player), tokens.issue(player, "to be revoked")
        return client_of(player), self.tokens[player]

    def lapse(self, who, client):
        if who == "closed account":
            Player.objects.filter(pk=self.alice.pk).update(is_active=False)
        elif who == "logged-out tab":
            client.session.delete()
            self.alice.api_tokens.filter(name="to be revoked").delete()

    def what_is_hers(self):
        alice, games = self.alice, Game.objects.filter(pk__in=map(str, self.names.values()))
        rows = [
            Player.objects.filter(pk=alice.pk).values("username", "password", "kind", "email"),
            games.order_by("id").values("status", "draw_offer", "rematch_offer", "rematch"),
            games.order_by("id").values("take_back_offer", "phrases"),
            Move.objects.order_by("id").values(),
            alice.created_games.order_by("id").values("id"),
            Seek.objects.filter(player=alice).values("rules", "game"),
            *(own.values() for own in (alice.imports, alice.api_tokens, alice.blocks_made)),
            alice.reports_made.values(),
            alice.organised_tournaments.order_by("id").values("status"),
            Entry.objects.filter(player__username__in=["alice", "bob"]).order_by("id").values(),
            alice.organised_series.order_by("id").values(),
            Member.objects.order_by("id").values(),
            Attempt.objects.filter(player=alice).values(),
        ]
        return [list(each) for each in rows]
