import { commentInCommand } from '../../server/src/core/rules/syntax/comment-in-command';
import { testRule } from './tester';

const lines = (...texts) => `${texts.join('\n')}\n`;

testRule(commentInCommand, {
  quiet: {
    'the last option of the command above': 'mvn package \\\n  -q \\\n#  -o\nspark-submit app.py',
    'in an array': lines('options=(', '  --master yarn', '  # --queue etl', ')', 'spark-submit "${options[@]}" app.py'),
    'commented-out arguments at the end': lines(
      'spark-submit \\',
      '  app.py \\',
      '  # --day 1 \\',
      '  # --dry-run',
      'echo done',
    ),
    'before the end of a block': lines('if true; then', '  spark-submit app.py \\', '  # --day 1', 'fi'),
    'after the last word': lines('spark-submit app.py # nightly', 'ls'),
  },
  reports: {
    'commented-out options': {
      text: lines('spark-submit \\', '  «# --queue etl \\»', '  --master yarn \\', '  # --verbose \\', '  app.py'),
      message: 'The command ends at this comment. Spark loses --master, and the application too.',
      severity: 'error',
      fixed: lines('# --queue etl', '# --verbose', 'spark-submit \\', '  --master yarn \\', '  app.py'),
    },
    'a comment before the backslash': {
      text: lines('spark-submit \\', '  --master yarn «# shared \\»', '  app.py'),
      fixed: lines('# shared', 'spark-submit \\', '  --master yarn \\', '  app.py'),
    },
    'in a pipeline that is continued itself': {
      text: lines('cat days | \\', '  spark-submit \\', '  «# local»', '  app.py'),
      fixed: lines('# local', 'cat days | \\', '  spark-submit \\', '  app.py'),
    },
    'a shell still starts': { text: lines('spark-shell \\', '  «# note»', '  --master yarn'), severity: 'warning' },
    'ahead of the launcher': {
      text: 'docker run \\\n  «# --rm \\»\n  image spark-submit app.py',
      fixed: '# --rm\ndocker run \\\n  image spark-submit app.py',
    },
  },
});
