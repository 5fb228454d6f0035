"""The work of `scripts/translations`.

The compiled catalogues are committed, so that a fresh clone speaks every language without gettext.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("accounts", "config", "core", "games", "puzzles", "templates", "tournaments")
# msgmerge stamps these anew, which would make a change out of every run.
DATES = ("POT-Creation-Date", "PO-Revision-Date")


def extract(root: Path, new_languages: Sequence[str] = ()) -> None:
    """Make each `locale/*/LC_MESSAGES/django.po` list exactly the strings in the source."""
    languages = [path.parent.name for path in root.glob("locale/*/LC_MESSAGES")]
    others = [path.name for path in root.iterdir() if path.name not in (*SOURCES, "locale")]
    subprocess.run(
        [
            *(sys.executable, "-m", "django", "makemessages", "--verbosity=0"),
            *("--add-location=file", "--no-obsolete"),
            *(f"--locale={language}" for language in (*languages, *new_languages)),
            *(f"--ignore={name}/*" for name in others),
        ],
        cwd=root,
        # With the site's settings, it would write to the site's folder whatever `root` is.
        env={name: text for name, text in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"},
        check=True,
    )


def catalogues(root: Path) -> list[Path]:
    return sorted(root.glob("locale/**/django.po"))


def untranslated(path: Path) -> list[str]:
    """A fuzzy string counts too: it is a guess by msgmerge, and is not compiled."""
    return [entry.msgid for entry in polib.pofile(path) if not entry.translated()]


def compile_catalogue(path: Path) -> None:
    catalogue = polib.pofile(path, wrapwidth=100)
    for header in DATES:
        catalogue.metadata.pop(header, None)
    catalogue.save()
    catalogue.save_as_mofile(str(path.with_suffix(".mo")))


def main(new_languages: Sequence[str]) -> int:
    extract(ROOT, new_languages)
    left = []
    for path in catalogues(ROOT):
        compile_catalogue(path)
        left += [f"{path.relative_to(ROOT)}: {text}" for text in untranslated(path)]
    print("\n".join(["Untranslated or fuzzy:", *left]) if left else "Everything is translated.")
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
