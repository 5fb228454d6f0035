import os
import signal
import sys
from argparse import ArgumentTypeError
from contextlib import closing, suppress
from types import FrameType
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.bots import options
from games.bots.bridge import Bridge
from games.bots.process import TOKEN_VARIABLE
from games.bots.program import Program
from games.bots.reports import Fatal, printable
from games.bots.seeking import WAIT_FOR_A_BOT
from games.bots.site import Site
from games.rules.clock import BadTimeControl, TimeControl


def live_clock(text: str) -> str:
    with suppress(BadTimeControl):
        if (clock := TimeControl.parse(text)).is_live:
            return str(clock)
    raise ArgumentTypeError(f"{text!r} is not minutes+seconds, from 0.25+0 to 180+180")


class Command(BaseCommand):
    help = (
        "Play rated games on a site's ladder for bots, with a program that speaks CodinGame's"
        f" protocol. The bot's token is in {TOKEN_VARIABLE}."
    )
    requires_system_checks = []
    suppressed_base_arguments = options.HIDDEN_DJANGO_OPTIONS
    _command: list[str] = []
    _stopped_by: int | None = None

    def add_arguments(self, parser: CommandParser) -> None:
        parser.usage = "%(prog)s URL [--games N] [options] -- COMMAND..."
        parser.add_argument("url", metavar="URL", help="the site")
        parser.add_argument(
            "--games", type=options.count, metavar="N", help="stop after so many games"
        )
        parser.add_argument(
            "--clock",
            type=live_clock,
            default="3+2",
            help="minutes+seconds; only bots on the same clock meet (default: %(default)s)",
        )
        parser.add_argument(
            "--wait",
            type=options.seconds,
            default=WAIT_FOR_A_BOT,
            metavar="SECONDS",
            help="how long to wait for a bot before playing a level (default: %(default)g)",
        )
        options.add_program_options(parser)

    def run_from_argv(self, argv: list[str]) -> None:
        options.prepare_output()
        # argparse would drop a later "--" too, as in `cargo run -- --fast`.
        if "--" in argv:
            argv, self._command = argv[: argv.index("--")], argv[argv.index("--") + 1 :]
        super().run_from_argv(argv)

    def handle(self, *, url: str, games: int | None, **given: Any) -> None:
        if not self._command:
            raise CommandError("Name your program after two dashes: kletka bot URL -- ./mybot")
        try:
            program = Program(self._command, given["move_time"], given["show_stderr"])
            with closing(Site(url, os.environ.get(TOKEN_VARIABLE, ""))) as site:
                self._bridge = Bridge(
                    site,
                    program,
                    self._say,
                    clock=given["clock"],
                    patience=given["wait"],
                    games=games,
                )
                signal.signal(signal.SIGINT, self._stop)
                options.on_termination(self._stop)
                self._bridge.run()
        except Fatal as error:
            raise CommandError(printable(str(error))) from error
        if self._stopped_by:
            self._say("Stopped.")
            sys.exit(128 + self._stopped_by)

    def _say(self, line: str) -> None:
        self.stdout.write(printable(line))

    def _stop(self, number: int, frame: FrameType | None) -> None:
        # Only somebody at a terminal can be asked to press again.
        is_first_ctrl_c = number == signal.SIGINT and not self._stopped_by and os.isatty(0)
        self._stopped_by = number
        if is_first_ctrl_c and self._bridge.is_playing:
            self._bridge.finish()
            # Unbuffered, since the signal may have come in the middle of a print.
            os.write(2, b"\nFinishing the game first. Press Ctrl-C again to resign it.\n")
        else:
            self._bridge.abandon()
