import { missingBackslash } from '../../server/src/core/rules/syntax/missing-backslash';
import { testRule } from './tester';

const lines = (...texts) => `${texts.join('\n')}\n`;

testRule(missingBackslash, {
  quiet: {
    'another command below unknown words': 'spark-submit "$@"\n  $CLEANUP_SCRIPT',
    'two commands': lines('spark-submit a.py', 'spark-submit b.py'),
    'a script after a command that may be whole': lines('spark-submit --master yarn "$@"', './notify.py'),
    'a heredoc that starts with a SQL comment': lines('spark-sql <<SQL', '--daily totals', 'select 1;', 'SQL'),
    'the next pattern of a case': lines('case $1 in', '--run) spark-submit app.py ;;', '--list) ls ;;', 'esac'),
    'a needless backslash before an empty line': lines('spark-submit app.py \\', '', 'echo done'),
  },
  reports: {
    'before options': {
      text: lines('spark-submit \\', '  --master «yarn»', '  --queue etl', '  app.py'),
      message: 'This line has no backslash, so the command ends here. Spark loses --queue, and the application too.',
      severity: 'error',
      fixed: lines('spark-submit \\', '  --master yarn \\', '  --queue etl \\', '  app.py'),
    },
    'before the application': {
      text: lines('spark-submit --master «yarn»', 'app.py staging', 'echo done'),
      fixed: lines('spark-submit --master yarn \\', 'app.py staging', 'echo done'),
    },
    'before an application in a variable': { text: lines('spark-submit --master «yarn»', '"$JAR" 2024') },
    'after the launcher': { text: lines('«spark-submit»', '  --master yarn app.py') },
    'aligned backslashes': {
      text: lines('spark-submit     \\', '  --master yarn  \\', '  --queue «a»', '  app.py'),
      fixed: lines('spark-submit     \\', '  --master yarn  \\', '  --queue a      \\', '  app.py'),
    },
    'inside a list': {
      text: lines('spark-submit --files «a.csv,»', '  b.csv \\', '  app.py'),
      fixed: lines('spark-submit --files a.csv,\\', 'b.csv \\', '  app.py'),
    },
    'before an argument that can be no command': {
      text: lines('spark-submit «app.py»', 'hdfs:///in 100'),
      severity: 'warning',
    },
    'an empty line': {
      text: lines('spark-submit «\\»', '', '  --master yarn app.py'),
      fixed: lines('spark-submit \\', '  --master yarn app.py'),
    },
    "before the application's flags": { text: lines('spark-submit «app.py»', '  --day 1'), severity: 'warning' },
    'in a string for another shell': {
      text: lines('ssh edge "spark-submit --master «yarn»', '  --queue etl app.py"'),
      fixed: lines('ssh edge "spark-submit --master yarn \\', '  --queue etl app.py"'),
    },
    'many lost settings are counted': {
      text: lines('«spark-submit»', `${[...'abcdefg'].map((name) => `--conf spark.my.${name}=1`).join(' ')} app.py`),
      message: /spark\.my\.d and 3 more,/,
    },
    'ahead of the launcher': {
      text: 'docker run «--rm»\n  -v a:b image \\\n  spark-submit app.py | tee log\n',
      fixed: 'docker run --rm \\\n  -v a:b image \\\n  spark-submit app.py | tee log\n',
    },
    'between unknown words and the application': {
      text: 'spark-submit \\\n  «$OPTIONS»\n  "$APP" "$@"\n',
      fixed: 'spark-submit \\\n  $OPTIONS \\\n  "$APP" "$@"\n',
    },
    'ahead of the arguments': {
      text: 'spark-submit \\\n  «app.py»\n  "$@"\n',
      severity: 'warning',
      fixed: 'spark-submit \\\n  app.py \\\n  "$@"\n',
    },
  },
});
