#!/usr/bin/env bash
spark-submit \
  --master yarn \
  --deploy-mode cluster \
  --driver-memory 2g \
  --executor-memory 8g --executor-cores 4 \
  --conf spark.executor.memoryOverhead=2g \
  etl.py
