"""Runs the site: a listening socket, daphne on it, and a supervisor for several of them."""
