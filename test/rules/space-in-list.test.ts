import { spaceInList } from '../../server/src/core/rules/syntax/space-in-list';
import { testRule } from './tester';

testRule(spaceInList, {
  quiet: {
    'a comma at the end of the list': 'spark-submit --files a.csv, app.py 2024',
    'the same before an unknown application': 'spark-submit --files a.csv, "$APP"',
    'the same before late options': 'spark-submit --jars a.jar, app.jar --executor-memory 4g',
    'in a key that Spark trims': 'spark-submit --conf "spark.files=a.csv, b.csv" app.py',
    'in a path, in unknown text and at the end': 'spark-submit --files "my file,$(ls a, b), " app.py',
    "in the application's arguments": 'spark-submit app.py --days 1, 2',
  },
  reports: {
    'after each comma': {
      text: 'spark-submit --files a.csv«, »b.csv, c.csv --queue etl app.py',
      message:
        'This space ends the list of --files, so the next item is taken for the application. Spark loses --queue.',
      severity: 'error',
      fixed: 'spark-submit --files a.csv,b.csv,c.csv --queue etl app.py',
    },
    'on both sides': {
      text: 'spark-submit --files a.cs«v », b.csv app.py',
      fixed: 'spark-submit --files a.csv,b.csv app.py',
    },
    'an indented line': {
      text: 'spark-submit --class a.B --jars a.jar«,\\\n  »b.jar \\\n  app.jar',
      refused: false,
      fixed: 'spark-submit --class a.B --jars a.jar,\\\nb.jar \\\n  app.jar',
    },
    'the wrong script runs': { text: 'spark-submit --py-files a.py«, »b.py app.py', severity: 'warning' },
    'in a --conf': {
      text: 'spark-submit --conf spark.jars.packages=a:b:1«, »c:d:2 app.py',
      message: /spark\.jars\.packages/,
    },
    'in quoted paths': {
      text: 'spark-submit --jars "a.jar,« »b.jar ,c.jar" app.py',
      severity: 'warning',
      fixed: 'spark-submit --jars "a.jar,b.jar,c.jar" app.py',
    },
    'in quoted packages, on several lines': {
      text: 'P="a:b:1,\\\n«  »c:d:2"\nspark-submit --packages "$P" app.py',
      severity: 'error',
      fixed: 'P="a:b:1,\\\nc:d:2"\nspark-submit --packages "$P" app.py',
    },
    'in the packages of a defaults file': {
      file: 'spark-defaults.conf',
      text: 'spark.jars.packages a:b:1,« »\\\n  c:d:2\n',
      fixed: 'spark.jars.packages a:b:1,\\\n  c:d:2\n',
    },
  },
});
