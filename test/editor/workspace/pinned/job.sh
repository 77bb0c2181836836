#!/usr/bin/env bash
spark-submit --executor-memory 16g --executor-cores 4 etl.py
