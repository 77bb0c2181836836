import { optionsInOneWord } from '../../server/src/core/rules/syntax/options-in-one-word';
import { testRule } from './tester';

testRule(optionsInOneWord, {
  quiet: {
    unquoted: 'OPTIONS="--master yarn"\nspark-submit $OPTIONS app.py',
    'joined by =': 'spark-submit "--name=Daily report" app.py',
  },
  reports: {
    'a quoted variable': {
      text: 'OPTIONS="--master yarn --queue etl"\nspark-submit «"$OPTIONS"» app.py',
      message: 'Quotes make one word of --master and what follows it, so Spark refuses it as an unknown flag.',
      fixed: 'OPTIONS="--master yarn --queue etl"\nspark-submit $OPTIONS app.py',
    },
    'an array element': {
      text: 'options=(«"--conf spark.speculation=true"»)\nspark-submit "${options[@]}" app.py',
      fixed: 'options=(--conf spark.speculation=true)\nspark-submit "${options[@]}" app.py',
    },
  },
});
