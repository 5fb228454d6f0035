"""What `games` must hear of, although `accounts` cannot import it.

Each is sent with `player`, inside the transaction that makes the change.
"""

from django.dispatch import Signal

# A receiver refuses by raising ValidationError with the reason.
declaring_bot = Signal()

account_closed = Signal()
