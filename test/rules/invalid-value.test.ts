import { invalidValue } from '../../server/src/core/rules/refusals/invalid-value';
import { testRule } from './tester';

testRule(invalidValue, {
  quiet: {
    'any case':
      'spark-submit --master yarn --conf spark.sql.adaptive.enabled=TRUE --conf spark.sql.parquet.compression.codec=SNAPPY --conf spark.network.timeout=10MIN app.jar',
    "Java's doubles": 'spark-submit --master yarn --conf spark.memory.fraction=.7f app.jar',
    "the application's own key": 'spark-submit --master yarn --conf spark.myapp.enabled=yes app.jar',
    "another manager's key": 'spark-submit --master local --conf spark.yarn.maxAppAttempts=x app.jar',
  },
  reports: {
    'a boolean': {
      text: 'spark-submit --master yarn --conf spark.eventLog.enabled=«yes» app.jar',
      severity: 'error',
      refused: true,
      fixed: 'spark-submit --master yarn --conf spark.eventLog.enabled=true app.jar',
    },
    'a time': {
      text: 'spark-submit --master yarn --conf spark.network.timeout=«1.5h» app.jar',
      fixed: 'spark-submit --master yarn --conf spark.network.timeout=5400s app.jar',
    },
    'a percentage': {
      text: 'spark-submit --master yarn --conf spark.memory.fraction=«60%» app.jar',
      fixed: 'spark-submit --master yarn --conf spark.memory.fraction=0.6 app.jar',
    },
    'a choice': {
      text: 'spark-submit --master yarn --conf spark.sql.parquet.compression.codec=«snapy» app.jar',
      fixed: 'spark-submit --master yarn --conf spark.sql.parquet.compression.codec=snappy app.jar',
    },
    'out of range': {
      text: 'spark-submit --master yarn --conf spark.sql.shuffle.partitions=«0» app.jar',
      options: { sparkVersion: '3.5.5' },
      severity: 'error',
    },
    'a unit on a bare count of MiB': {
      text: 'spark-submit --master yarn --conf spark.rpc.message.maxSize=«1g» app.jar',
      fixed: 'spark-submit --master yarn --conf spark.rpc.message.maxSize=1024 app.jar',
    },
    'a key read later': {
      text: 'spark-submit --master yarn --conf spark.locality.wait=«3secs» app.jar',
      severity: 'warning',
      refused: false,
    },
  },
});
