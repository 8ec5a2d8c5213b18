# From the project's root, with the tokens in .env: docker compose -f deploy/compose.yaml up -d --build
name: freecell-race

x-hardened: &hardened
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

services:
  bot:
    <<: *hardened
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    init: true
    env_file: ../.env
    environment:
      REDIS_URL: redis://redis:6379
      FREECELL_DATA_DIR: /data
      FREECELL_MONITOR: 0.0.0.0:9108 # for the health check, and a Prometheus on the same network
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:9108/healthz')"]
      timeout: 10s
      start_period: 1m
    stop_grace_period: 15s
    depends_on:
      redis:
        condition: service_healthy
    networks: [default, store]
    tmpfs: [/tmp]
    volumes: ["bot:/data"]

  redis:
    <<: *hardened
    image: valkey/valkey:9-alpine
    user: valkey
    # No password is needed: no port is published, and only the bot shares this network.
    command: [valkey-server, /etc/redis.conf, --dir, /data, --bind, 0.0.0.0, --protected-mode, "no"]
    healthcheck:
      test: [CMD-SHELL, "valkey-cli ping | grep -q PONG"]
      interval: 5s
      start_period: 5m
    networks: [store]
    volumes: ["./redis.conf:/etc/redis.conf:ro", "redis:/data"]

networks:
  store:
    internal: true

volumes:
  bot:
  redis:
