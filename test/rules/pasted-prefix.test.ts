import { pastedPrefix } from '../../server/src/core/rules/syntax/pasted-prefix';
import { testRule } from './tester';

const file = 'spark-defaults.conf';

testRule(pastedPrefix, {
  quiet: {
    'plain lines': { file, text: '# --conf spark.a=b\nspark.my.options --conf a=b\n' },
  },
  reports: {
    export: {
      file,
      text: '«export» spark.master="yarn"\n',
      message: /takes export for the key here, and never sets spark\.master\.$/,
      fixed: 'spark.master=yarn\n',
    },
    'continued options': {
      file,
      text: '«--conf» spark.master=yarn \\\n  --conf "spark.speculation=true" \\\n  --driver-memory 2g\n',
      fixed: 'spark.master=yarn\nspark.speculation=true\nspark.driver.memory 2g\n',
    },
    SQL: { file, text: '«SET» spark.speculation=true;\n', fixed: 'spark.speculation=true\n' },
    'an environment variable': { file, text: '«export» JAVA_HOME=/opt/java\n', message: /drops the line/, fixed: null },
  },
});
