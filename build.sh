#!/usr/bin/env bash
# Builds, tests and serves hitpoly. `./build.sh help` lists the commands.
set -euo pipefail
cd "$(dirname "$0")"

if ! command -v node >/dev/null; then
  echo "hitpoly needs Node.js 20 or later to build: https://nodejs.org" >&2
  exit 1
fi

exec node scripts/main.mjs "$@"
