from typing import NamedTuple


class Terms(NamedTuple):
    """What two players agree on before they start."""

    rules: str
    clock: str = ""
    rated: bool = False
