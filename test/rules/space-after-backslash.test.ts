import { spaceAfterBackslash } from '../../server/src/core/rules/syntax/space-after-backslash';
import { testRule } from './tester';

const lines = (...texts) => `${texts.join('\n')}\n`;

testRule(spaceAfterBackslash, {
  quiet: {
    'many lines that are not settings': { file: 'spark-defaults.conf', text: 'a b\\ \n'.repeat(5000) },
    'an escaped space in the command above': 'cut -f1 -d\\ \nspark-submit app.py',
    'a comment above': '# in C:\\ \nspark-submit app.py',
    'a sound command': lines('spark-submit \\', '  --master yarn \\', '  app.py'),
    'an escaped space in a word': lines('spark-submit --name Daily\\ report app.py'),
    'an escaped hash': lines('spark-submit --archives env.zip\\#env \\', '  app.py --separator \\#'),
    'inside quotes': lines('spark-sql -e "select 1 \\ ', 'from t"'),
    'in another command': lines('spark-submit app.py; echo \\ ', 'ls'),
  },
  reports: {
    'a space': {
      text: lines(
        'spark-submit \\',
        '  --master yarn «\\ »',
        '  --queue etl \\',
        '  --conf spark.speculation=true \\',
        '  app.py',
      ),
      message:
        'A space follows this backslash, so the command ends here. Spark loses --queue and spark.speculation, and the application too.',
      severity: 'error',
      refused: true,
      fixed: lines(
        'spark-submit \\',
        '  --master yarn \\',
        '  --queue etl \\',
        '  --conf spark.speculation=true \\',
        '  app.py',
      ),
    },
    'spaces on every line are one finding': {
      text: lines('spark-submit «\\  »', '  --master yarn \\\t', '  app.py \\ ', '  --day 1'),
      fixed: lines('spark-submit \\', '  --master yarn \\', '  app.py \\', '  --day 1'),
    },
    'a backslash glued to a value': {
      text: lines('spark-submit --driver-memory 2g«\\ »', '  app.py'),
      fixed: lines('spark-submit --driver-memory 2g\\', '  app.py'),
    },
    'glued to the launcher': { text: lines('spark-shell«\\  »', '  --master yarn'), severity: 'error' },
    'inside a list': {
      text: lines('spark-submit --files a.csv, «\\ »', 'b.csv app.py'),
      fixed: lines('spark-submit --files a.csv,\\', 'b.csv app.py'),
    },
    'a comment': {
      text: lines(
        'if true; then',
        '  spark-submit \\',
        '    --master yarn «\\ # the shared cluster»',
        '    app.py',
        'fi',
      ),
      message: /^A comment follows.* loses the application\.$/,
      fixed: lines(
        'if true; then',
        '  # the shared cluster',
        '  spark-submit \\',
        '    --master yarn \\',
        '    app.py',
        'fi',
      ),
    },
    'a comment with an apostrophe': {
      text: lines("spark-submit --master yarn «\\ # don't change»", '  app.py'),
      fixed: lines("# don't change", 'spark-submit --master yarn \\', '  app.py'),
    },
    'between a flag and its value': {
      text: lines('spark-submit --master «\\ »', '  yarn app.py'),
      fixed: lines('spark-submit --master \\', '  yarn app.py'),
    },
    'after the application': {
      text: lines('spark-submit app.py «\\ »', '  --day 1'),
      severity: 'warning',
      refused: false,
    },
    'on the last line, before another command': {
      text: lines('spark-submit app.py «\\ »', 'echo done'),
      fixed: lines('spark-submit app.py', 'echo done'),
    },
    'with CRLF': { text: 'spark-submit «\\ »\r\n  app.py\r\n', fixed: 'spark-submit \\\r\n  app.py\r\n' },
    'ahead of the launcher': {
      text: 'docker exec box «\\ »\n  spark-submit app.py\n',
      severity: 'warning',
      fixed: 'docker exec box \\\n  spark-submit app.py\n',
    },
    'on both sides of the launcher': {
      text: 'docker run «\\ »\n --rm \\ \n image \\ \n spark-submit \\ \n app.py\n',
      severity: 'error',
      fixed: 'docker run \\\n --rm \\\n image \\\n spark-submit \\\n app.py\n',
    },
    'at the end of the job above': {
      text: 'spark-submit a.py «\\ »\nspark-submit b.py\n',
      fixed: 'spark-submit a.py\nspark-submit b.py\n',
    },
    'in a script with lone carriage returns': {
      text: 'spark-submit «\\ »\r  app.py\r',
      fixed: 'spark-submit \\\r  app.py\r',
    },
    'in a defaults file': {
      file: 'spark-defaults.conf',
      text: 'spark.jars a.jar,«\\ »\n  b.jar,\\\t\n  c.jar\n',
      severity: 'warning',
      fixed: 'spark.jars a.jar,\\\n  b.jar,\\\n  c.jar\n',
    },
    'ahead of an argument with an =': {
      text: 'spark-submit app.py «\\ »\nday=1\n',
      fixed: 'spark-submit app.py \\\nday=1\n',
    },
  },
});
