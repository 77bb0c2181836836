import { dynamicAllocationBounds } from '../../server/src/core/rules/refusals/dynamic-allocation-bounds';
import { testRule } from './tester';

testRule(dynamicAllocationBounds, {
  quiet: {
    'dynamic allocation is off':
      'spark-submit --master yarn --conf spark.dynamicAllocation.minExecutors=5 --conf spark.dynamicAllocation.maxExecutors=2 app.jar',
    'a high start on standalone':
      'spark-submit --master spark://h:7077 --conf spark.dynamicAllocation.enabled=true --conf spark.dynamicAllocation.initialExecutors=9 --conf spark.dynamicAllocation.maxExecutors=2 app.jar',
  },
  reports: {
    'several counts above the maximum': {
      text: 'spark-submit --master yarn --num-executors 20 --conf spark.dynamicAllocation.enabled=true --conf spark.dynamicAllocation.minExecutors=15 --conf spark.dynamicAllocation.maxExecutors=«10» app.jar',
      message: /below the 20 executors/,
      related: 2,
    },
    'minimum above maximum': {
      text: 'spark-submit --master yarn --conf spark.dynamicAllocation.enabled=true --conf spark.dynamicAllocation.minExecutors=«5» --conf spark.dynamicAllocation.maxExecutors=2 app.jar',
      refused: true,
      related: 1,
    },
    'start above maximum': {
      text: 'spark-submit --master yarn --num-executors «20» --conf spark.dynamicAllocation.enabled=true --conf spark.dynamicAllocation.maxExecutors=10 app.jar',
      fixed:
        'spark-submit --master yarn --num-executors 10 --conf spark.dynamicAllocation.enabled=true --conf spark.dynamicAllocation.maxExecutors=10 app.jar',
    },
    'a maximum of zero': {
      text: 'spark-submit --master yarn --conf spark.dynamicAllocation.enabled=true --conf spark.dynamicAllocation.maxExecutors=«0» app.jar',
    },
    'a ratio above 1': {
      text: 'spark-submit --master yarn --conf spark.dynamicAllocation.enabled=true --conf spark.dynamicAllocation.executorAllocationRatio=«2» app.jar',
    },
  },
});
