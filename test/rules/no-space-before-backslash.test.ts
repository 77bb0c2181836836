import { noSpaceBeforeBackslash } from '../../server/src/core/rules/syntax/no-space-before-backslash';
import { testRule } from './tester';

testRule(noSpaceBeforeBackslash, {
  quiet: {
    'an indented line': 'spark-submit --queue etl\\\n  --name n app.py',
    'a list that goes on': 'spark-submit --jars a.jar,\\\nb.jar app.py',
    'inside quotes': 'spark-submit --name "a\\\n--conf" app.py',
  },
  reports: {
    'a flag': {
      text: 'spark-submit --driver-memory 2g«\\»\n--name n --queue etl app.py',
      message:
        'With no space before this backslash, the next line becomes part of this value. Spark loses --name and --queue, and the application too.',
      fixed: 'spark-submit --driver-memory 2g \\\n--name n --queue etl app.py',
    },
    'the application': {
      text: 'spark-submit --class a.B«\\»\napp.jar',
      severity: 'error',
      fixed: 'spark-submit --class a.B \\\napp.jar',
    },
    'a switch': { text: 'spark-submit --name n«\\»\n--verbose app.py', severity: 'warning' },
  },
});
