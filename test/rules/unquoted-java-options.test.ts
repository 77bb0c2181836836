import { unquotedJavaOptions } from '../../server/src/core/rules/syntax/unquoted-java-options';
import { testRule } from './tester';

testRule(unquotedJavaOptions, {
  quiet: {
    'in quotes': 'spark-submit --driver-java-options "-Da=1 -Db=2" app.py',
    'one option': 'spark-submit --driver-java-options -Da=1 --verbose app.py',
    'an unknown variable': 'spark-submit --driver-java-options $OPTIONS app.py',
  },
  reports: {
    'typed out': {
      text: 'spark-submit --driver-java-options -Da=1 «-Db=2» -XX:+UseG1GC app.py',
      message:
        'Without quotes, --driver-java-options gets only the first Java option. Spark refuses this one as an unknown flag.',
      fixed: 'spark-submit --driver-java-options "-Da=1 -Db=2 -XX:+UseG1GC" app.py',
    },
    'from a variable': {
      text: 'GC="-Da=1 «-Db=2»"\nspark-submit --conf spark.executor.extraJavaOptions=$GC app.py',
      fixed: 'GC="-Da=1 -Db=2"\nspark-submit --conf "spark.executor.extraJavaOptions=$GC" app.py',
    },
    'in a string of options, where quotes would not help': {
      text: 'OPTIONS="--driver-java-options -Da=1 «-Db=2»"\nspark-submit $OPTIONS app.py',
      fixed: null,
    },
  },
});
