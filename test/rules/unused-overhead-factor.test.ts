import { unusedOverheadFactor } from '../../server/src/core/rules/ineffective/unused-overhead-factor';
import { yarn } from './jobs';
import { testRule } from './tester';

testRule(unusedOverheadFactor, {
  quiet: {
    'only a factor': yarn('--conf spark.executor.memoryOverheadFactor=0.2'),
    'a size over an inherited factor': {
      text: yarn('--conf spark.executor.memoryOverhead=1g'),
      defaults: 'spark.executor.memoryOverheadFactor 0.2',
    },
  },
  reports: {
    both: {
      text: yarn('--conf spark.executor.memoryOverhead=1g --conf «spark.executor.memoryOverheadFactor»=0.2'),
      fixed: yarn('--conf spark.executor.memoryOverhead=1g'),
    },
    'a size in the defaults': {
      text: yarn('--conf «spark.executor.memoryOverheadFactor»=0.2'),
      defaults: 'spark.executor.memoryOverhead 1g',
      message: /in the defaults sets the overhead to 1024 MiB/,
    },
  },
});
