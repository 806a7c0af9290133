#!/usr/bin/env bash
# Packs the package, installs it in a project outside the checkout, and uses it there as a user would.
set -euo pipefail
here="$(cd "$(dirname "$0")" && pwd)"
project="$(mktemp -d)"
trap 'rm -rf "$project"' EXIT

cp -R "$here/project/." "$project"
(cd "$here/../.." && npm pack --silent --pack-destination "$project")
cd "$project"
npm install --silent --no-audit --no-fund ./sparquet-local-*.tgz

node --test with-node.mjs
npx jest --testMatch '**/with-jest.cjs'
npx vitest run --globals with-vitest.spec.ts
npx tsc --noEmit --strict --skipLibCheck --module nodenext --types vitest/globals with-vitest.spec.ts
npx sparquet-local --version
