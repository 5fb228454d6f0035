"""Kinds of value that several routes take."""

from typing import TYPE_CHECKING, Annotated, Literal

from ninja import Field

from games.rules import LADDERS, RULE_SETS

LARGEST_PAGE = 200

if TYPE_CHECKING:
    Rules = Ladder = str
else:
    Rules, Ladder = Literal[tuple(RULE_SETS)], Literal[tuple(LADDERS)]

PageSize = Annotated[int, Field(ge=1, le=LARGEST_PAGE, description=f"At most {LARGEST_PAGE}.")]
