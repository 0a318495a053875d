#!/usr/bin/env bash
# Builds, tests and serves hitpoly. `./build.sh help` lists the commands.
set -euo pipefail
cd "$(dirname "$0")"

if ! node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)' 2>/dev/null; then
  echo "hitpoly needs Node.js 20 or later to build: https://nodejs.org" >&2
  exit 1
fi

needs_packages() {
  [ -e node_modules/.bin/esbuild ] || return 0
  # npm runs this script as `prepare` straight after an install of its own.
  [ "${npm_lifecycle_event:-}" != prepare ] && [ package-lock.json -nt node_modules/.package-lock.json ]
}

if needs_packages; then
  echo "==> Installing the build's npm packages" >&2
  npm ci --include=dev --ignore-scripts --no-audit --no-fund >&2
fi

exec node scripts/main.mjs "$@"
