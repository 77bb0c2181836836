import { modeInMaster } from '../../server/src/core/rules/refusals/mode-in-master';
import { testRule } from './tester';

testRule(modeInMaster, {
  quiet: { 'master and mode': 'spark-submit --master yarn --deploy-mode cluster app.jar' },
  reports: {
    'on 3.5': {
      text: 'spark-submit --master «yarn-cluster» app.jar',
      options: { sparkVersion: '3.5.5' },
      severity: 'error',
      refused: true,
      fixed: 'spark-submit --master yarn --deploy-mode cluster app.jar',
    },
    'on 2.4': {
      text: 'spark-submit --master «yarn-cluster» app.jar',
      options: { sparkVersion: '2.4.6' },
      severity: 'info',
      refused: false,
    },
    'with no version set': {
      text: 'spark-submit --master «yarn-client» app.jar',
      severity: 'warning',
      message: /Spark 3.0 and later/,
    },
    'with the mode already given': {
      text: 'spark-submit --master «yarn-cluster» --deploy-mode cluster app.jar',
      fixed: 'spark-submit --master yarn --deploy-mode cluster app.jar',
    },
    'against the mode on 2.4': {
      text: 'spark-submit --master «yarn-cluster» --deploy-mode client app.jar',
      options: { sparkVersion: '2.4.6' },
      severity: 'error',
      related: 1,
    },
    'in a defaults file': {
      text: 'spark.master «yarn-cluster»\n',
      file: 'spark-defaults.conf',
      fixed: 'spark.master yarn\nspark.submit.deployMode cluster\n',
    },
  },
});
