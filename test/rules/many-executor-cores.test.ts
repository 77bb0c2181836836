import { manyExecutorCores } from '../../server/src/core/rules/advice/many-executor-cores';
import { yarn } from './jobs';
import { testRule } from './tester';

testRule(manyExecutorCores, {
  quiet: {
    eight: yarn('--executor-memory 8g --executor-cores 8'),
    'ample memory': yarn('--executor-memory 64g --executor-cores 16'),
    'wide tasks': yarn('--executor-memory 8g --executor-cores 16 --conf spark.task.cpus=4'),
  },
  reports: { crowded: { text: yarn('--executor-memory 8g --executor-cores «16»'), message: /16 tasks.*295.9 MiB/ } },
});
