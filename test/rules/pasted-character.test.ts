import { pastedCharacter } from '../../server/src/core/rules/syntax/pasted-character';
import { testRule } from './tester';

const file = 'spark-defaults.conf';

testRule(pastedCharacter, {
  quiet: {
    'inside straight quotes': 'spark-submit --name "the \u201Cdaily\u201D\u00A0run \u2013 eu" app.py',
    'an apostrophe in a name': 'spark-submit --name Ann\u2019s app.py',
    "in the application's arguments": 'spark-submit app.py \u201Ca\u201D \u2013x',
    'before a comment in a defaults file': { file, text: '\u00A0# note\n\u00A0\nspark.app.name a\u00A0b\n' },
  },
  reports: {
    'all in a command are one finding': {
      text: 'spark-submit «\u2013master» yarn \u2014name \u201CDaily report\u201D app.py',
      severity: 'error',
      fixed: 'spark-submit --master yarn --name "Daily report" app.py',
    },
    'a dash inside a flag': {
      text: 'spark-submit «--deploy\u2011mode» client app.py',
      fixed: 'spark-submit --deploy-mode client app.py',
    },
    'quotes around a setting': {
      text: 'spark-submit --conf «\u201C»spark.speculation=true\u201D app.py',
      severity: 'warning',
      fixed: 'spark-submit --conf "spark.speculation=true" app.py',
    },
    'quotes around a value that Spark refuses': {
      text: 'spark-submit --driver-memory «\u2018»2g\u2019 app.py',
      severity: 'error',
    },
    'a no-break space after a flag': {
      text: 'spark-submit --master«\u00A0»yarn app.py',
      fixed: 'spark-submit --master yarn app.py',
    },
    'no-break spaces as indentation': {
      text: 'spark-submit \\\n«\u00A0»\u00A0--master yarn \\\n\u00A0 app.py',
      fixed: 'spark-submit \\\n  --master yarn \\\n  app.py',
    },
    'after a key': {
      file,
      text: 'spark.master«\u00A0»yarn\n',
      message: /"spark.master" is not set/,
      fixed: 'spark.master yarn\n',
    },
    'after a value': {
      file,
      text: 'spark.driver.memory 2g«\u00A0»\n',
      severity: 'error',
      fixed: 'spark.driver.memory 2g\n',
    },
    'joined to the launcher': {
      text: 'spark-shell«\u00A0»--master\u00A0yarn',
      severity: 'error',
      fixed: 'spark-shell --master yarn',
    },
  },
});
