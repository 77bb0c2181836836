#!/usr/bin/env bash
# Installs one version of Spark from conda-forge, unless it is there already, and prints its SPARK_HOME:
#
#   export SPARK_HOME=$(scripts/install-spark.sh 3.5.5)
#
# Needs micromamba. SPARKCHECK_SPARK_CACHE moves the folder that holds the versions (220 to 480 MB each).
set -euo pipefail

if [[ $# -ne 1 || ! $1 =~ ^[0-9]+\.[0-9]+\.[0-9]+$ ]]; then
  echo "Usage: $0 VERSION, such as 3.5.5" >&2
  exit 2
fi

cache=${SPARKCHECK_SPARK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/sparkcheck/spark}
mkdir -p "$cache"
prefix=$(cd "$cache" && pwd)/$1

# micromamba writes the package's record last, so an interrupted install is done again.
if ! compgen -G "$prefix/conda-meta/pyspark-*.json" >/dev/null; then
  # Only the jars are wanted, and they run anywhere. Old versions can be solved only for linux-64.
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
    --platform linux-64 --no-deps "pyspark=$1" >&2
fi

echo "$prefix/pyspark"
