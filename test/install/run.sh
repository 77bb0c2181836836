#!/usr/bin/env bash
# Installs SparkCheck outside the checkout, from its tarball and from a git URL, and makes each do its job.
# The git URL installs the last commit. It needs the npm registry, for the build's tools.
set -uo pipefail

repository=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
passed=0
failed=0

try() {
  local name=$1
  shift
  if "$@" >"$scratch/log" 2>&1; then
    passed=$((passed + 1))
    echo "ok    $name"
  else
    failed=$((failed + 1))
    echo "FAIL  $name"
    sed 's/^/      /' "$scratch/log"
    return 1
  fi
}

# gives STATUS TEXT COMMAND…: the command ends with that status, and its standard output holds the text.
gives() {
  local expected=$1 text=$2 output status
  shift 2
  output=$("$@")
  status=$?
  echo "status $status: $output"
  [[ $status == "$expected" && $output == *"$text"* ]]
}

answers_initialize() {
  local body='{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"processId":null,"rootUri":null,"capabilities":{}}}'
  local reply=$scratch/reply
  rm -f "$reply"
  # shellcheck disable=SC2094 # The server ends when its input does, so that stays open until the reply is there.
  {
    printf 'Content-Length: %d\r\n\r\n%s' "${#body}" "$body"
    for _ in {1..100}; do grep -qs capabilities "$reply" || sleep 0.2; done
  } | "$1" lsp --stdio >"$reply"
  grep hoverProvider "$reply"
}

exercise() {
  local route=$1 command=$2 package=$3
  try "$route: check" gives 1 high-memory-fraction "$command" check "$scratch/job"
  try "$route: explain" gives 0 '"containerMiB": 9011' "$command" explain --format json "$scratch/job/etl.sh"
  try "$route: rule" gives 0 '## Bad' "$command" rule high-memory-fraction
  try "$route: lsp" answers_initialize "$command"
  try "$route: notices and schema" ls "$package/dist/THIRD-PARTY-NOTICES.txt" "$package/server/sparkcheck.schema.json"
  try "$route: no sources" test ! -e "$package/server/src"
}

from_tarball() {
  (cd "$repository" && npm pack --pack-destination "$scratch") &&
    npm install --global --prefix "$scratch/global" --no-audit --no-fund "$scratch"/sparkcheck-*.tgz
}

from_git() {
  mkdir "$scratch/project" &&
    echo '{ "private": true }' >"$scratch/project/package.json" &&
    (cd "$scratch/project" && npm install --no-audit --no-fund "git+file://$repository")
}

from_git_globally() {
  npm install --global --prefix "$scratch/git-global" --no-audit --no-fund "git+file://$repository"
}

mkdir "$scratch/job"
echo 'spark-submit --master yarn --executor-memory 8g --conf spark.memory.fraction=0.95 etl.py' >"$scratch/job/etl.sh"
cd "$scratch" || exit 1

try 'tarball: install' from_tarball &&
  exercise tarball "$scratch/global/bin/sparkcheck" "$scratch/global/lib/node_modules/sparkcheck"
try 'git URL: install' from_git &&
  exercise 'git URL' "$scratch/project/node_modules/.bin/sparkcheck" "$scratch/project/node_modules/sparkcheck"
try 'git URL, global: install' from_git_globally &&
  exercise 'git URL, global' "$scratch/git-global/bin/sparkcheck" "$scratch/git-global/lib/node_modules/sparkcheck"

echo "$passed passed, $failed failed"
[[ $failed == 0 ]]
