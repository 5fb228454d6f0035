"""Gives the package the dependencies in requirements.txt.

numba has no wheel for musl, as on Alpine, and no environment marker can see musl. So a package that
is built there, as by `pip install .`, leaves numba out.
"""

from pathlib import Path
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging import tags


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        lines = Path(self.root, "requirements.txt").read_text().splitlines()
        on_musl = any(name.startswith("musllinux") for name in tags.platform_tags())
        left_out = ("#", "numba") if on_musl else ("#",)
        wanted = [line for line in lines if line and not line.startswith(left_out)]
        metadata["dependencies"] = wanted
