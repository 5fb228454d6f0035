"""Runs programs that speak CodinGame's protocol, on their author's machine. Plain Python."""
