import { singleCoreExecutor } from '../../server/src/core/rules/advice/single-core-executor';
import { job, STANDALONE, yarn } from './jobs';
import { testRule } from './tester';

testRule(singleCoreExecutor, {
  quiet: {
    'one core on purpose': yarn('--executor-memory 16g --executor-cores 1'),
    'a small heap': yarn('--executor-memory 4g'),
    'standalone takes all cores': job(`${STANDALONE} --executor-memory 16g`),
  },
  reports: { 'no cores': { text: yarn('«--executor-memory» 16g'), message: /16384 MiB heap runs one task/ } },
});
