import { quotedValue } from '../../server/src/core/rules/syntax/quoted-value';
import { testRule } from './tester';

const file = 'spark-defaults.conf';

testRule(quotedValue, {
  quiet: {
    'Java options': { file, text: 'spark.driver.extraJavaOptions "-Da=b c"\n' },
    'quotes inside the value': { file, text: 'spark.my.names "a","b"\n' },
    'a line that a later one overrides': { file, text: 'spark.driver.memory "2g"\nspark.driver.memory 4g\n' },
  },
  reports: {
    'a size': { file, text: 'spark.driver.memory=«"2g"»\n', severity: 'error', fixed: 'spark.driver.memory=2g\n' },
    'a path': {
      file,
      text: "spark.eventLog.dir «'/my logs'»\n",
      severity: 'warning',
      fixed: 'spark.eventLog.dir /my logs\n',
    },
    'around a placeholder': { file, text: 'spark.master «"{{ master }}"»\n', fixed: 'spark.master {{ master }}\n' },
    'in the folder that SPARK_CONF_DIR names': {
      text: 'export SPARK_CONF_DIR=/project/etc\nspark-submit app.py',
      files: { 'etc/spark-defaults.conf': 'spark.master «"yarn"»\n' },
    },
  },
});
