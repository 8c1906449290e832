services:
  oddjutant:
    build: .
    image: oddjutant
    container_name: oddjutant
    env_file: .env
    # These win over .env, so a path or address meant for a run outside Docker does no harm.
    environment:
      ODDJUTANT_DB: /data/oddjutant.db
      ODDJUTANT_HTTP: 0.0.0.0:8080
    volumes:
      - data:/data
    # /healthz and /metrics, for this machine only.
    ports:
      - 127.0.0.1:8080:8080
    restart: unless-stopped
    # Room for one heavy worker, which is what fewer than four cores get.
    cpus: 2
    mem_limit: 512m
    read_only: true
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
