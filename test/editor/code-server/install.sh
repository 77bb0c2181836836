#!/usr/bin/env bash
# Installs a real VS Code workbench (Coder's code-server) and Playwright's driver from npm, and prints where.
#
#   CODE_SERVER_HOME=$(bash test/editor/code-server/install.sh [VERSION]) && export CODE_SERVER_HOME
#
# 4.100.3, the default, is VS Code 1.100; 4.93.1 is the oldest that is known to install. Both need Linux and Node 20.
# The cache is $CODE_SERVER_CACHE, or code-server-tests in the user's cache folder. It is safe to run this again.
set -euo pipefail

die() {
  echo "install.sh: $*" >&2
  exit 1
}

version=${1:-4.100.3}
playwright=1.66.1
case "$(uname -sm)" in
  "Linux x86_64") arch=x64 ;;
  "Linux aarch64") arch=arm64 ;;
  *) die "this needs Linux on x86_64 or aarch64; elsewhere, leave CODE_SERVER_HOME unset" ;;
esac
[ "$(node -p 'parseInt(process.versions.node)')" = 20 ] || die "code-server $version needs Node 20"

missing=()
for pair in "${CHROMIUM:-chromium}:chromium" rg:ripgrep g++:g++ make:make python3:python3; do
  command -v "${pair%:*}" >/dev/null || missing+=("${pair##*:}")
done
if [ ${#missing[@]} -gt 0 ]; then
  missing+=(fonts-dejavu-core)
  { [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; } || die "install these first: ${missing[*]}"
  apt-get update -qq >&2
  DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
fi

cache=${CODE_SERVER_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/code-server-tests}
mkdir -p "$cache/$version-$arch"
cd "$cache/$version-$arch"
dir=$PWD
exec 9>.lock
flock 9

node=$(node -p process.execPath)
stamp="$dir $node $playwright"
if grep -qsF "$stamp" .ready; then
  echo "$dir"
  exit 0
fi

echo "Installing code-server $version (log: $dir/setup.log)" >&2
rm -rf .ready app playwright bin
exec 3>&1 4>&2 >setup.log 2>&1
trap '[ $? = 0 ] || tail -n 30 "$dir/setup.log" >&4' EXIT

unpack() { # package@version folder
  local tarball
  tarball=$(npm pack --loglevel=error "$1" | tail -n 1)
  mkdir "$2"
  tar xzf "$tarball" -C "$2" --strip-components=1 --no-same-owner
  rm "$tarball"
}
unpack "code-server@$version" app
unpack "playwright-core@$playwright" playwright

# Without these two settings node-gyp fetches headers and node-pre-gyp fetches binaries.
export npm_config_nodedir="${node%/bin/node}" npm_config_build_from_source=true JOBS=2
[ -f "$npm_config_nodedir/include/node/node.h" ] || die "no Node headers under $npm_config_nodedir/include"

# Install scripts stay off because ripgrep's downloads a binary. What matters is built below.
for part in app app/lib/vscode app/lib/vscode/extensions; do
  (cd $part && npm install --omit=dev --ignore-scripts --legacy-peer-deps --no-audit --no-fund)
done
ln -sfn node_modules app/lib/vscode/node_modules.asar

# argon2 is needed to start, spdlog for output channels, and native-watchdog by every extension host.
(cd app && { node -e 'require("argon2")' 2>/dev/null || npm rebuild argon2; })
(cd app/lib/vscode && CXXFLAGS=-O0 npm rebuild @vscode/spdlog native-watchdog @vscode/native-watchdog)

# Quick Open runs ripgrep from this place.
mkdir -p app/lib/vscode/node_modules/@vscode/ripgrep/bin
ln -sf "$(command -v rg)" app/lib/vscode/node_modules/@vscode/ripgrep/bin/rg

mkdir bin
cat >bin/code-server <<WRAPPER
#!/bin/sh
export EXTENSIONS_GALLERY='{}'
exec "$node" "$dir/app/out/node/entry.js" --disable-telemetry --disable-update-check "\$@"
WRAPPER
chmod +x bin/code-server
bin/code-server --config /dev/null --user-data-dir "$dir/app/.data" --version
echo "$stamp" >.ready
echo "$dir" >&3
