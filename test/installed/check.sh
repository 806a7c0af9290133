#!/usr/bin/env bash
# Installs the package in projects outside the checkout, and uses it there as a user would.
set -euo pipefail
here="$(cd "$(dirname "$0")" && pwd)"
checkout="$(cd "$here/../.." && pwd)"
scratch="$(mktemp -d)"
trap 'wait; rm -rf "$scratch"' EXIT
export npm_config_audit=false npm_config_fund=false npm_config_prefer_offline=true

# A repository of the working tree as it is, whatever history the checkout has.
git init -q --bare "$scratch/source.git"
snapshot() { git --git-dir "$scratch/source.git" --work-tree "$checkout" -c user.name=test -c user.email=test@example.com "$@"; }
snapshot add --all
snapshot commit -q --no-gpg-sign -m "The working tree"
repository="git+file://$scratch/source.git#$(snapshot rev-parse HEAD)"
tarball="$scratch/$(cd "$checkout" && npm pack --silent --pack-destination "$scratch")"
# It is on the PATH because pnpm calls itself to build a git dependency.
npm install --silent --prefix "$scratch/tools" pnpm@10
PATH="$scratch/tools/node_modules/.bin:$PATH"
# Large enough for several threads.
{ echo id && seq -f %.0f 3000000; } >"$scratch/large.csv"

# Takes the command that installs the package.
use_as_a_user() {
  cp -R "$here/project/." .
  cp -R "$checkout/examples/shop" shop
  rm -rf shop/out
  "$@"
  node contents.mjs

  cd shop
  npx --no sparquet-local run create_table.json
  npx --no sparquet-local run orders.json --params '{"region":"br","since":"2026-01-01","statuses":["SHIPPED"]}'
  cd ..
  NODE_OPTIONS="--require ./watch-workers.cjs" npx --no sparquet-local run large.json --threads 2
  [ -f a-worker-worked ] || { echo "No worker thread took part." && exit 1; }

  "$checkout/node_modules/.bin/tsc" --strict --module nodenext --target es2022 \
    --typeRoots "$checkout/node_modules/@types" --types node imported.mts required.cts
  node imported.mjs
  node required.cjs
}

# pnpm builds a git dependency only when that very commit is allowed.
add_from_git_with_pnpm() {
  printf 'onlyBuiltDependencies:\n  - "sparquet-local@%s"\n' "$repository" >pnpm-workspace.yaml
  pnpm add "$repository"
}

use_in_test_runners() {
  cp -R "$here/runners/." .
  npm install "$tarball"
  node --test with-node.mjs
  npx jest --testMatch '**/with-jest.cjs'
  npx vitest run --globals with-vitest.spec.ts
  npx tsc --noEmit --strict --skipLibCheck --module nodenext --types vitest/globals with-vitest.spec.ts
}

# Runs a command in an empty folder, beside the others, and keeps its output for when it fails.
names=()
jobs=()
start() {
  local name="$1"
  shift
  mkdir "$scratch/$name"
  (cd "$scratch/$name"; "$@") >"$scratch/$name.log" 2>&1 &
  names+=("$name")
  jobs+=("$!")
}

start npm-tarball use_as_a_user npm install --omit=optional "$tarball"
start npm-git use_as_a_user npm install "$repository"
start pnpm-tarball use_as_a_user pnpm add "$tarball"
start pnpm-git use_as_a_user add_from_git_with_pnpm
start test-runners use_in_test_runners

status=0
for at in "${!jobs[@]}"; do
  if wait "${jobs[at]}"; then
    echo "${names[at]}: passed"
  else
    echo "${names[at]}: FAILED"
    cat "$scratch/${names[at]}.log"
    status=1
  fi
done
exit "$status"
