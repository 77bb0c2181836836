#!/usr/bin/env bash
# Spark starts this job, but not as its author meant.
set -euo pipefail

EXECUTOR_MEMORY=16g

options=(
  --num-executors 8
  --executor-cores 4
  --executor-memory "$EXECUTOR_MEMORY"
  --conf spark.memory.fraction=0.95
  --conf spark.sql.shufle.partitions=96
)

spark-submit "${options[@]}" train.py --epochs 20
