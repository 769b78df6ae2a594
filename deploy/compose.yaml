# Two servers, one Redis, and Caddy for HTTPS. In this folder:
#
#   echo RACE24_DOMAIN=race.example.org > .env
#   docker compose up --detach --build

name: race24

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # rotates, which the default does not

x-server: &server
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    RACE24_REDIS: redis://redis:6379
    RACE24_PUBLIC_URL: https://${RACE24_DOMAIN:?set RACE24_DOMAIN in deploy/.env}/
    RACE24_CREATE_KEY: ${RACE24_CREATE_KEY:-}
    RACE24_OWNER_SECRET: ${RACE24_OWNER_SECRET:-}
    # Docker picks Caddy's address from these. No port is published, so nobody else can connect.
    RACE24_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7
  networks: [front, back]
  depends_on:
    redis:
      condition: service_healthy
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]

services:
  # Two, so that each carries the games while the other is upgraded.
  server-a: *server
  server-b: *server

  redis:
    <<: *service
    image: redis:7.2-alpine
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --save, "", --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]
    networks: [back]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      start_period: 1m

  caddy:
    <<: *service
    image: caddy:2-alpine
    environment:
      RACE24_DOMAIN: ${RACE24_DOMAIN}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]
    networks: [front]

networks:
  front:
    # Without it, Docker hands all IPv6 visitors to Caddy from one private address.
    enable_ipv6: true
  back:
    internal: true

volumes:
  redis:
  caddy:
