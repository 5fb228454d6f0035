"""Released names, which now live in `accounts.views.personal_data`."""

from accounts.views.personal_data import delete_account, download_data

__all__ = ["delete_account", "download_data"]
