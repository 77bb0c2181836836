import { overheadBelowDefault } from '../../server/src/core/rules/advice/overhead-below-default';
import { job, STANDALONE, yarn } from './jobs';
import { testRule } from './tester';

testRule(overheadBelowDefault, {
  quiet: {
    equal: yarn('--executor-memory 16g --conf spark.executor.memoryOverhead=1638m'),
    'unknown heap': yarn('--executor-memory "$M" --conf spark.executor.memoryOverhead=512m'),
    'no container': job(`${STANDALONE} --executor-memory 16g --conf spark.executor.memoryOverhead=512m`),
    'a forgotten unit': yarn('--executor-memory 16g --conf spark.executor.memoryOverhead=2'),
  },
  reports: {
    executor: {
      text: yarn('--executor-memory 16g --conf spark.executor.memoryOverhead=«512m»'),
      message: /is 512 MiB; left unset it would be 1638 MiB/,
      fixed: yarn('--executor-memory 16g --conf spark.executor.memoryOverhead=1638m'),
    },
    driver: { text: yarn('--deploy-mode cluster --conf spark.driver.memoryOverhead=«256»'), message: /384 MiB/ },
    'a heap that outgrew the defaults': {
      text: yarn('--executor-memory «20g»'),
      defaults: 'spark.executor.memoryOverhead 1g',
      fixed: yarn('--executor-memory 20g --conf spark.executor.memoryOverhead=2g'),
    },
  },
});
