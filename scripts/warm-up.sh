#!/bin/bash
# Never run. The build checks this script and saves the bytecode that that needed, so it holds what most job scripts
# hold, faults included. Anything rarer would slow every start to speed up a few.
set -e

cd "$(dirname "$0")"
. conf/env.sh
export SPARK_HOME=/opt/spark
DAY=$(date '+%F')
cp target/load.jar .
MEMORY=${MEMORY:-8g}
OPTIONS="--conf spark.sql.shuffle.partitions=400 --conf spark.serializer=org.apache.spark.serializer.KryoSerializer"
OPTIONS="$OPTIONS --conf spark.hadoop.fs.s3a.secret.key=$SECRET_KEY"
setting=driver_memory

function usage() {
  local name=$1
  echo "Usage: $name <table>" >&2
  exit 1
}

if [ $# -lt 1 ] || [[ -z "$1" ]]; then
  usage "$0"
elif [ "$1" == all ]; then
  CORES=4
else
  CORES=2
fi

case "$2" in
  -h | --help) usage ;;
  *) QUEUE=default ;;
esac

ssh gateway "echo 'starting' > \"run.log\""
echo "${!setting}" <tables.txt

for table in orders $1; do
  hdfs dfs -test -e "/data/${table}" && echo "found $table" | tee -a run.log
done

nohup "$SPARK_HOME/bin/spark-submit" \
  --class example.Load \
  --master yarn \
  --deploy-mode cluster \
  --queue $QUEUE \
  --driver-memory 2g \
  --executor-memory ${MEMORY} \
  --executor-cores $CORES \
  --num-executors 10 \
  --jars lib/a.jar,lib/b.jar \
  --conf spark.yarn.executor.memoryOverhead=512 \
  --conf spark.dynamicAllocation.enabled=false \
  --conf spark.network.timeout=300s \
  --conf "spark.executor.extraJavaOptions=-XX:+UseG1GC -Dday=$DAY" \
  $OPTIONS \
  load.jar "$@" >load.log 2>&1 &

spark-submit \
  --master yarn \
  --executor-memory 4g \
  --conf spark.driver.maxResultSize=8g \
  --conf spark.sql.warehouse.dir=/warehouse \
  --py-files lib.zip \
  train.py
echo "done"

spark-submit --master 'local[*]' --executor-memory 4g --packages org.example:reader_2.12:1.0 report.py
