#!/usr/bin/env bash
# A healthy job: three executors fill each node.
set -euo pipefail

day=${1:?usage: nightly-etl.sh YYYY-MM-DD}

spark-submit \
  --name "nightly-etl-$day" \
  --class etl.Nightly \
  --driver-memory 3g \
  --num-executors 12 \
  --executor-cores 8 \
  --executor-memory 28g \
  --conf spark.executor.memoryOverhead=4g \
  --conf spark.sql.shuffle.partitions=288 \
  lib/etl.jar --day "$day"
