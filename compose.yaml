# docs/hosting.md says how to use this.
services:
  bot:
    build: .
    image: crazy-eights
    container_name: eights
    restart: unless-stopped
    stop_grace_period: 20s
    env_file: .env
    environment:
      # Overrides any path in .env, which would not be in the volume.
      DATABASE_PATH: /data/crazy-eights.db
    volumes:
      - eights:/data

volumes:
  eights:
    name: eights
