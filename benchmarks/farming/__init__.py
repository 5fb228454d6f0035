"""What the check for farmed ratings catches, and whom it flags by mistake."""
