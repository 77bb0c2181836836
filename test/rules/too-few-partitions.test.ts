import { tooFewPartitions } from '../../server/src/core/rules/advice/too-few-partitions';
import { job, yarn } from './jobs';
import { testRule } from './tester';

testRule(tooFewPartitions, {
  quiet: {
    'one for each slot': yarn('--num-executors 4 --executor-cores 4 --conf spark.sql.shuffle.partitions=16'),
    'unknown slots': yarn('--num-executors "$N" --executor-cores 4 --conf spark.sql.shuffle.partitions=2'),
    local: job('--master local[8] --conf spark.sql.shuffle.partitions=2'),
  },
  reports: {
    SQL: {
      text: yarn('--num-executors 20 --executor-cores 4 --conf spark.sql.shuffle.partitions=«16»'),
      message: /only 16 of the job's 80/,
      fixed: yarn('--num-executors 20 --executor-cores 4 --conf spark.sql.shuffle.partitions=160'),
    },
    RDDs: { text: yarn('--num-executors 20 --conf spark.default.parallelism=«8»') },
  },
});
