services:
  quod:
    build: .
    image: quod
    init: true
    restart: unless-stopped
    ports:
      - "127.0.0.1:8765:8765"
    environment:
      QUOD_TOKEN: ${QUOD_TOKEN:?Set QUOD_TOKEN to 12 or more random characters}
      QUOD_PROVIDER: ${QUOD_PROVIDER:-}
      QUOD_MODEL: ${QUOD_MODEL:-}
      OLLAMA_HOST: host.docker.internal:11434
    extra_hosts:
      - host.docker.internal:host-gateway
    volumes:
      - data:/data
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  data:
