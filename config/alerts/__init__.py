"""Mail to the operator, at KLETKA_ALERTS_TO. Like the log, it is in English."""
