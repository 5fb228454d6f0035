from tournaments.models.events import (
    AUDIENCE,
    BOTH_SIDES,
    CODE_LENGTH,
    MAX_PLAYERS,
    ORIGIN,
    Entry,
    Pairing,
    ReturnCode,
    Tournament,
)
from tournaments.models.series import Member, Series
from tournaments.models.terms import (
    DEFAULT_ROUNDS,
    ID_PATTERN,
    MAX_NAME_LENGTH,
    MAX_NICKNAME_LENGTH,
    MAX_ROUNDS,
    MIN_ROUNDS,
    OPEN,
    EventStatus,
    EventTerms,
    Kind,
    new_tournament_id,
)
