"""The errors that mean "the database or Redis is away", not "the code is wrong"."""

import redis
from django import db

OUTAGE_ERRORS = (db.OperationalError, db.InterfaceError, redis.ConnectionError, redis.TimeoutError)
