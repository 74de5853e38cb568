# Headgate on PostgreSQL. docs/deploying.md shows how to make the three secrets.
services:
  headgate:
    build: .
    restart: unless-stopped
    stop_grace_period: 20s
    ports: ["127.0.0.1:7420:7420"]
    environment:
      HEADGATE_DATABASE_URL: postgres://headgate:${POSTGRES_PASSWORD:?Set it in .env}@postgres/headgate
      HEADGATE_SECRET_KEY: ${HEADGATE_SECRET_KEY:?Set it in .env}
      HEADGATE_ADMIN_TOKEN: ${HEADGATE_ADMIN_TOKEN:?Set it in .env}
    volumes: ["snapshots:/data"]
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: headgate
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U headgate
      interval: 2s
      retries: 30

volumes:
  snapshots:
  postgres:
