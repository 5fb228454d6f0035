"""The search for ultimate, compiled by numba. Only this package imports numba and numpy."""
