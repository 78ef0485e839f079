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

# A test fails wherever the code trusts one of these.
odd_defaults="-c timezone=Asia/Kathmandu -c DateStyle=SQL,DMY -c IntervalStyle=sql_standard -c extra_float_digits=-5 \
  -c default_transaction_isolation=serializable -c search_path=elsewhere,public -c standard_conforming_strings=off \
  -c array_nulls=off -c transform_null_equals=on -c gin_fuzzy_search_limit=1 -c synchronous_commit=off"

create_postgres() {
  compgen -G "/usr/lib/postgresql/*/bin/initdb" >/dev/null || apt_install postgresql
  postgres_bin=$(dirname "$(printf '%s\n' /usr/lib/postgresql/*/bin/initdb | sort -V | tail -n 1)")
  port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')
  postgres_url="postgresql://postgres@127.0.0.1:$port"

  mkdir "$scratch/postgres"
  [ "$(id -u)" != 0 ] || chown postgres "$scratch/postgres"
  as_owner "$postgres_bin/initdb" --auth=trust --username=postgres --encoding=UTF8 --locale=C.UTF-8 "$scratch/postgres" >/dev/null
  # New databases copy this schema, where a table would land if the code trusted the search path.
  as_owner "$postgres_bin/postgres" --single -D "$scratch/postgres" template1 <<<"CREATE SCHEMA elsewhere" &>/dev/null
}

# The argument holds more options for the server.
start_postgres() {
  as_owner "$postgres_bin/pg_ctl" start --silent -D "$scratch/postgres" -l "$scratch/postgres/log" \
    -o "-p $port -k '' -h 127.0.0.1 ${1:-}"
}

stop_postgres() {
  [ ! -f "$scratch/postgres/postmaster.pid" ] || as_owner "$postgres_bin/pg_ctl" stop --silent -m immediate -D "$scratch/postgres"
}
