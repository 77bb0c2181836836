#!/usr/bin/env bash
# Neither of these jobs ever runs.
set -euo pipefail

spark-submit \
  --class etl.ListPartitions \
  --driver-memory 1.5g \
  lib/etl.jar

spark-submit \
  --class etl.Backfill \
  --num-executors 4 \
  --executor-cores 8 \
  --executor-memory 60g \
  --conf spark.executor.memoryOverhead=8g \
  lib/etl.jar --from 2024-01-01
