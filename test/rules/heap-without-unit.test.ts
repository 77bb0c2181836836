import { heapWithoutUnit } from '../../server/src/core/rules/refusals/heap-without-unit';
import { testRule } from './tester';

testRule(heapWithoutUnit, {
  quiet: {
    'a YARN cluster-mode driver': 'spark-submit --master yarn --deploy-mode cluster --driver-memory 4096 app.jar',
    'bytes, on standalone': 'spark-submit --master spark://h:7077 --executor-memory 4294967296 app.jar',
  },
  reports: {
    'on one branch of the script': {
      text: 'o=()\nif [ "$1" ]; then o+=(--executor-memory «4096»); fi\nspark-submit --master yarn "${o[@]}" app.jar',
      severity: 'error',
      refused: false,
    },
    'too small even as MiB': {
      text: 'spark-submit --master yarn --deploy-mode cluster --driver-memory «4» app.jar',
      message: /means 4 MiB/,
      refused: true,
      fixed: 'spark-submit --master yarn --deploy-mode cluster --driver-memory 4g app.jar',
    },
    'too small whatever the master and mode': { text: 'spark-submit --driver-memory «8» app.jar', severity: 'error' },
    'MiB were meant': {
      text: 'spark-submit --master yarn --executor-memory «2048» app.jar',
      refused: true,
      fixed: 'spark-submit --master yarn --executor-memory 2048m app.jar',
    },
    'GiB were meant': {
      text: 'spark-submit --master local --driver-memory «4» app.jar',
      severity: 'error',
      fixed: 'spark-submit --master local --driver-memory 4g app.jar',
    },
    'a driver whose mode the defaults may set': {
      text: 'spark-submit --master yarn --driver-memory «4096» app.jar',
      severity: 'warning',
    },
    'a Kubernetes driver': {
      text: 'spark-submit --master k8s://https://kube.example.com:6443 --conf spark.kubernetes.container.image=jobs:1 --deploy-mode cluster --driver-memory «4096» local:///a.jar',
      severity: 'error',
    },
  },
});
