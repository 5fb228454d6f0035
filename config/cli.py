"""The `kletka` command, which is manage.py under another name."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    # The variable may be left over from some other Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        execute_from_command_line(sys.argv)
    except KeyboardInterrupt:
        sys.exit(130)
