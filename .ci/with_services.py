"""Runs a command with DATABASE_URL and REDIS_URL set to servers that end when it does."""

import os
import subprocess
import sys

from tests.support.servers import Postgres, Redis

with Postgres() as postgres, Redis() as redis:
    services = {"DATABASE_URL": postgres.create_database("kletka"), "REDIS_URL": redis.url}
    sys.exit(subprocess.call(sys.argv[1:], env=os.environ | services))
