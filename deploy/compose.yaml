# SITE=games.example.com docker compose -f deploy/compose.yaml up --build --detach
# More settings go in deploy/meeplehall.env, as MEEPLEHALL_ variables.
name: meeplehall

x-meeplehall: &meeplehall
  build: {context: .., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  init: true
  env_file: [{path: meeplehall.env, required: false}]
  environment:
    MEEPLEHALL_REDIS_URL: redis://valkey:6379/0
    MEEPLEHALL_TRUSTED_PROXIES: 172.28.0.0/24
  depends_on:
    valkey: {condition: service_healthy}

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      SITE: ${SITE:-:80}
      UPSTREAMS: api:8000
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    networks: [front]

  api:
    <<: *meeplehall
    command: [serve, --workers, "0", --processes, "2"]
    networks: [front, back]
    ulimits: {nofile: 65536}

  worker:
    <<: *meeplehall
    command: [worker]
    networks: [back]
    deploy: {replicas: 2}

  valkey:
    image: valkey/valkey:9
    restart: unless-stopped
    command: [valkey-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes: ["store:/data"]
    networks: [back]
    healthcheck:
      test: [CMD-SHELL, "valkey-cli info persistence | grep -q ^loading:0"]
      interval: 2s
      start_period: 5m

networks:
  front:
    ipam: {config: [{subnet: 172.28.0.0/24}]}
  back: {internal: true}

volumes:
  certificates:
  store:
