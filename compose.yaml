# A public site behind Caddy. Its settings go in .env, beside this file: see docs/deploy.md.
name: kletka

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # It rotates the logs, which the default driver does not.

services:
  kletka:
    <<: *service
    build: .
    command: serve --host 0.0.0.0 ${COMPOSE_PROFILES:+--workers ${KLETKA_WORKERS:-2}}
    env_file:
      - path: .env
        required: false
    environment:
      PORT: 8000
      KLETKA_URL: https://${KLETKA_DOMAIN:?Put KLETKA_DOMAIN=your.domain in .env}
      # Docker's networks. Only Caddy can connect, and it replaces a visitor's X-Forwarded-For.
      KLETKA_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7
      DATABASE_URL: ${DATABASE_URL:-${COMPOSE_PROFILES:+postgres:///kletka?host=/run/postgresql&user=kletka}}
      REDIS_URL: ${REDIS_URL:-${COMPOSE_PROFILES:+unix:///run/redis/redis.sock}}
    volumes:
      - data:/data
      - postgresql-socket:/run/postgresql
      - redis-socket:/run/redis
    depends_on:
      postgresql: { condition: service_healthy, required: false }
      redis: { condition: service_healthy, required: false }
    init: true
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    <<: *service
    image: docker.io/library/caddy:2
    environment:
      KLETKA_DOMAIN: ${KLETKA_DOMAIN}
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy:/etc/caddy:ro
      - certificates:/data

  # These two run with COMPOSE_PROFILES=postgresql in .env, which also points Kletka at them.
  # They have no network and so need no password: only Kletka mounts their sockets.
  postgresql:
    <<: *service
    profiles: [postgresql]
    image: docker.io/library/postgres:17
    command: postgres -c max_connections=300
    environment:
      POSTGRES_USER: kletka
      POSTGRES_HOST_AUTH_METHOD: trust
    network_mode: none
    shm_size: 256m
    volumes:
      - postgresql:/var/lib/postgresql/data
      - postgresql-socket:/var/run/postgresql
    healthcheck:
      # By TCP, since the temporary server of the first start already answers on the socket.
      test: pg_isready --host 127.0.0.1 --username kletka
      interval: 10s
      start_period: 1m

  redis:
    <<: *service
    profiles: [postgresql]
    image: docker.io/library/redis:7
    command: redis-server --port 0 --unixsocket /data/redis.sock --unixsocketperm 666 --save ""
    network_mode: none
    volumes:
      - redis-socket:/data
    healthcheck:
      test: redis-cli -s /data/redis.sock ping
      interval: 10s

networks:
  default:
    # Without it, every IPv6 visitor would have the gateway's address, and share one rate limit.
    enable_ipv6: true

volumes:
  data:
  certificates:
  postgresql:
  postgresql-socket:
  redis-socket:
