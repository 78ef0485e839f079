# Put DOMAIN and any other settings in a file named .env in this folder. See docs/operators/install.md.
services:
  guildhall:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    environment:
      GUILDHALL_PUBLIC_URL: https://${DOMAIN:?Name the club's domain in .env}
      GUILDHALL_TRUST_PROXY: "true"
    volumes:
      - data:/data
    restart: unless-stopped
    # Running requests get 20 seconds.
    stop_grace_period: 30s
    logging: &rotated
      driver: local

  caddy:
    image: caddy:2
    command: caddy reverse-proxy --from ${DOMAIN} --to guildhall:4000
    ports:
      - 80:80
      - 443:443
      - 443:443/udp
    volumes:
      - certificates:/data
    restart: unless-stopped
    logging: *rotated

volumes:
  data:
    name: guildhall_data
  certificates:
