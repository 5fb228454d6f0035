"""The `kletka` command, which is manage.py under another name."""

import atexit
import gc
import os
import sys
from itertools import takewhile

from django.core.management import execute_from_command_line, load_command_class

from config.version import version

# These run on machines with no site. Loading the settings would make a data folder and a key.
WITHOUT_SITE = ("bot", "match")


def main() -> None:
    # Walking the loaded modules, at the start and again at the exit, took a third of a command.
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)
    try:
        match sys.argv:
            case [_, *words] if _asks_for_version(words):
                print(version())
            case [script, "help", name] if name in WITHOUT_SITE:
                _run_without_site([script, name, "--help"])
            case [_, name, *_] if name in WITHOUT_SITE:
                _run_without_site(sys.argv)
            case [_, "serve", *words] if "--demo" in words:
                os.environ["DJANGO_SETTINGS_MODULE"] = "config.demo.settings"
                execute_from_command_line([word for word in sys.argv if word != "--demo"])
            case _:
                # The variable may be left over from some other Django project.
                os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
                execute_from_command_line(sys.argv)
    except KeyboardInterrupt:
        sys.exit(130)


def _asks_for_version(words: list[str]) -> bool:
    """Django would answer with its own. What follows `--` is a bot's command."""
    return words[:1] == ["version"] or "--version" in takewhile(lambda word: word != "--", words)


def _run_without_site(argv: list[str]) -> None:
    os.environ.pop("DJANGO_SETTINGS_MODULE", None)
    load_command_class("games", argv[1]).run_from_argv(argv)
