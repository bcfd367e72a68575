# One instance with SQLite, for a proxy on this machine: docker compose --file deploy/compose.yaml up --detach
name: qcade

services:
  qcade:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    init: true
    restart: unless-stopped
    stop_grace_period: 10s
    ports: ["127.0.0.1:8001:8000"]
    volumes: ["data:/data"]
    env_file:
      - path: qcade.env
        required: false
    environment:
      QCADE_TRUSTED_PROXIES: 172.28.80.1 # this machine, as the container sees it
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local # which rotates

  backup:
    extends: qcade
    ports: !reset []
    healthcheck: { disable: true }
    volumes: ["backups:/backups"]
    # It looks for one from the last day, so that restarts neither skip a backup nor pile them up.
    command:
      - sh
      - -c
      - while sleep 600; do find /backups -name 'qcade-*.zip' -mtime -1 | grep -q . || qcade backup /backups --keep-days 7; done

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.80.0/24
          gateway: 172.28.80.1

volumes:
  data:
  backups:
