import { pysparkArgument } from '../../server/src/core/rules/syntax/pyspark-argument';
import { testRule } from './tester';

testRule(pysparkArgument, {
  quiet: {
    'only flags': 'pyspark --master yarn --py-files lib.py',
    'a script on standard input': 'pyspark --master yarn < app.py',
    'unknown words': 'pyspark "$@"',
  },
  reports: {
    'a script': {
      text: '$SPARK_HOME/bin/pyspark --master yarn «app.py» 2024',
      fixed: '$SPARK_HOME/bin/spark-submit --master yarn app.py 2024',
    },
    'another word': { text: 'pyspark «notebook»', message: /nothing but Spark's flags/, fixed: null },
  },
});
