# A throwaway PostgreSQL in $scratch, on a free port. Sourced by .ci/run.

apt_install() {
  local sudo=()
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

# PostgreSQL refuses to run as root.
as_owner() {
  if [ "$(id -u)" = 0 ]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi
}

start_postgres() {
  compgen -G "/usr/lib/postgresql/*/bin/initdb" >/dev/null || apt_install postgresql
  postgres_bin=$(dirname "$(printf '%s\n' /usr/lib/postgresql/*/bin/initdb | sort -V | tail -n 1)")
  local port
  port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')
  postgres_url="postgresql://postgres@127.0.0.1:$port"

  mkdir "$scratch/postgres"
  [ "$(id -u)" != 0 ] || chown postgres "$scratch/postgres"
  as_owner "$postgres_bin/initdb" --auth=trust --username=postgres --encoding=UTF8 --locale=C.UTF-8 "$scratch/postgres" >/dev/null
  # A zone far from UTC, so that a missing time zone setting fails a test.
  as_owner "$postgres_bin/pg_ctl" start --silent -D "$scratch/postgres" -l "$scratch/postgres/log" \
    -o "-p $port -k '' -h 127.0.0.1 -c timezone=Asia/Kathmandu"
}

stop_postgres() {
  [ ! -f "$scratch/postgres/postmaster.pid" ] || as_owner "$postgres_bin/pg_ctl" stop --silent -m immediate -D "$scratch/postgres"
}
