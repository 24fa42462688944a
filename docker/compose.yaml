# SPAR_TOKEN=secret docker compose -f docker/compose.yaml up --build --scale worker=4
name: spar

x-spar: &spar
  build:
    context: ..
    dockerfile: docker/Dockerfile
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    nats:
      condition: service_healthy

services:
  service:
    <<: *spar
    environment:
      SPAR_TOKEN: ${SPAR_TOKEN:?set SPAR_TOKEN to the token that clients must send}
      SPAR_NATS: nats://nats:4222
    ports:
      - ${SPAR_PUBLISH:-127.0.0.1:8080}:8080
    volumes:
      - data:/data

  worker:
    <<: *spar
    command: [worker]
    environment:
      SPAR_NATS: nats://nats:4222

  nats:
    image: nats:2.9-alpine
    command: [--jetstream, --store_dir, /data, --http_port, "8222"]
    restart: unless-stopped
    volumes:
      - queue:/data
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
      interval: 2s
      retries: 15

volumes:
  data:
  queue:
