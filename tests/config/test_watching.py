"""Two workers on PostgreSQL and Redis, with a real mail server."""

import os
import signal
import time
from pathlib import Path

import psycopg
import pytest
import trustme

from config.alerts import mails
from tests.operating.scrapes import samples
from tests.support.mail_server import mail_server
from tests.support.servers import Kletka, Postgres, Redis, wait_until
from tests.support.visitor import Visitor, start_game

TOKEN = "a-token-for-prometheus"


@pytest.fixture(scope="module")
def site(require, tmp_path_factory):
    require("initdb")
    require("redis-server")
    authority, trusted = trustme.CA(), tmp_path_factory.mktemp("tls") / "authority.pem"
    authority.cert_pem.write_to_path(trusted)
    with (
        Postgres(for_sites=True) as database,
        Redis() as redis,
        mail_server(authority, "smtp+tls") as mailbox,
    ):
        env = {
            "DATABASE_URL": database.create_site(),
            "REDIS_URL": redis.url,
            "KLETKA_URL": "http://kletka.example.org",
            "KLETKA_MAIL_URL": mailbox.url,
            "KLETKA_ALERTS_TO": "keeper@example.org",
            "KLETKA_STATUS_TOKEN": TOKEN,
            "SSL_CERT_FILE": trusted,
        }
        with Kletka(env, workers=2) as site:
            site.database, site.redis, site.mailbox = database, redis, mailbox
            yield site


def scrape(site):
    answer = Visitor(site).get("/metrics", {"Authorization": f"Bearer {TOKEN}"})
    assert answer.status == 200
    return samples(answer.text)


def test_moves_are_summed_and_outlive_their_workers_whose_death_is_mailed(site):
    wait_until(lambda: scrape(site)["kletka_workers"] == 2)
    anna, boris = Visitor(site), Visitor(site)
    game_id = start_game(anna, boris, rules="classic")
    for ply, move in enumerate("1425"):
        (boris if ply % 2 else anna).post(f"/games/{game_id}/move/", move=move, ply=ply)
    wait_until(lambda: scrape(site)["kletka_move_delay_seconds_count"] == 4)
    for pid in site.worker_pids:
        os.kill(pid, signal.SIGKILL)
    wait_until(lambda: site.log.count("Serving on") == 4)
    wait_until(lambda: scrape(site)["kletka_workers"] == 2)
    assert scrape(site)["kletka_move_delay_seconds_count"] == 4
    wait_until(lambda: scrape(site)["kletka_errors_total"] >= 2)
    assert "Worker … ended" in site.mailbox.messages.pop().get_content()


def test_backup_is_noted(site):
    assert scrape(site)["kletka_problem{backup}"]
    assert site.manage("backup").returncode == 0
    assert "kletka_problem{backup}" not in scrape(site)


def test_banner_reaches_every_worker_without_a_restart(site):
    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        database.execute(
            "INSERT INTO core_sitesettings"
            " (id, takes_sign_ups, contact, announcements, terms_of_use, privacy_notes,"
            " source_url)"
            """ VALUES (1, true, '', '{"en": "Back at noon"}', '{}', '{}', '')"""
        )
    wait_until(lambda: all("Back at noon" in Visitor(site).get("/rules/").text for _ in range(20)))


def test_outage_of_everything_is_one_mail_and_still_a_scrape(site):
    # As if the time between two mails had passed. Redis will forget by stopping.
    Path(site.env["KLETKA_DATA_DIR"], "alerts", "errors").unlink(missing_ok=True)
    site.database.stop()
    site.redis.stop()
    scraped = scrape(site)
    assert scraped["kletka_up{database}"] == scraped["kletka_up{cache}"] == 0
    assert scraped["kletka_problem{database}"] == scraped["kletka_problem{redis}"] == 1
    wait_until(lambda: site.mailbox.messages)
    # Long enough for the other worker to have looked too.
    time.sleep(mails.CHECK_EVERY + 2)
    (message,) = site.mailbox.messages
    assert message["Subject"] == "[Kletka] Errors on kletka.example.org"
    assert "Redis does not answer" in message.get_content()
