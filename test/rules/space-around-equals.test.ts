import { spaceAroundEquals } from '../../server/src/core/rules/syntax/space-around-equals';
import { testRule } from './tester';

testRule(spaceAroundEquals, {
  quiet: {
    none: 'spark-submit --master=yarn --conf spark.speculation=true app.py',
    'an empty value': 'spark-submit --conf spark.yarn.tags= app.py',
    'inside the value': 'spark-submit --conf "spark.my.filter=a = b" app.py',
  },
  reports: {
    'on both sides': {
      text: 'spark-submit --conf spark.speculation« = »true app.py',
      message: 'A space beside the = separates spark.speculation from its value, so Spark refuses the command.',
      fixed: 'spark-submit --conf spark.speculation=true app.py',
    },
    before: {
      text: 'spark-submit --conf spark.speculation« »=true app.py',
      fixed: 'spark-submit --conf spark.speculation=true app.py',
    },
    after: {
      text: 'spark-submit --conf spark.speculation=« »true app.py',
      fixed: 'spark-submit --conf spark.speculation=true app.py',
    },
    'around a flag': { text: 'spark-submit --master« = »yarn app.py', fixed: 'spark-submit --master=yarn app.py' },
    'after a flag': { text: 'spark-submit --master=« »yarn app.py', fixed: 'spark-submit --master=yarn app.py' },
    'inside quotes': {
      text: 'spark-submit --conf "«spark.speculation »= true" app.py',
      severity: 'warning',
      fixed: 'spark-submit --conf "spark.speculation=true" app.py',
    },
  },
});
