# Adds a second instance, PostgreSQL and Redis. Put POSTGRES_PASSWORD, in letters and digits, in deploy/.env:
#   docker compose --file deploy/compose.yaml --file deploy/compose.cluster.yaml up --detach
x-stores: &stores
  QCADE_DATABASE_URL: postgresql://qcade:${POSTGRES_PASSWORD:?choose one}@postgres/qcade
  QCADE_REDIS_URL: redis://redis

x-waits: &waits
  postgres: { condition: service_healthy }
  redis: { condition: service_started }

services:
  qcade:
    depends_on: *waits
    environment:
      <<: *stores
      QCADE_INSTANCE_URL: http://qcade:8000

  second:
    extends: { file: compose.yaml, service: qcade }
    depends_on: *waits
    ports: !override ["127.0.0.1:8002:8000"]
    environment:
      <<: *stores
      QCADE_INSTANCE_URL: http://second:8000

  backup:
    depends_on: *waits
    environment: *stores

  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: qcade
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose one}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=qcade]
      interval: 5s

  redis:
    image: redis:8
    restart: unless-stopped

volumes:
  postgres:
