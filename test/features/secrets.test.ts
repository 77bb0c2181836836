import assert from 'node:assert/strict';
import { maskedText, shownValue } from '../../server/src/core/features/secrets';
import { analyzeText } from '../analyze';

const plain = (text) => text.replace(/[«»]/g, '');
const starred = (text) => text.replace(/«(.*?)»/g, (_, secret) => '*'.repeat(secret.length));

describe('maskedText', () => {
  for (const [name, text, file = 'job.sh'] of [
    ['a variable with an innocent name', 'A=«plum7»\nB=$A\nspark-submit --conf spark.ssl.keyPassword=$B app.jar'],
    [
      'a variable inside Java options',
      'A=«plum7»\nspark-submit --driver-java-options "-Ddb.password=$A -Da=b" app.jar',
    ],
    ["a variable in the application's arguments", 'A=«plum7»\nspark-submit app.jar --password "$A" --user etl'],
    ["a function's argument", 'run() { spark-submit --conf spark.a.token="$1" app.jar; }\nrun «plum7»'],
    [
      'an option that Spark loses',
      'spark-submit \\\n  # --conf spark.a.secret=«plum7» \\\n  --conf spark.b.secret=«kettle9» app.jar',
    ],
    ['a value with blanks', 'spark.ssl.keyPassword   «plum 7 kettle»\nspark.master yarn', 'spark-defaults.conf'],
    ['nothing but references', 'spark-submit --conf spark.a.secret="$S" --conf spark.a.useToken=true app.jar'],
  ]) {
    it(name, () => assert.equal(maskedText(analyzeText(plain(text), { file }), `/project/${file}`), starred(text)));
  }

  it('masks a sourced file', () => {
    const analysis = analyzeText('. ./env.sh\nspark-submit --conf spark.a.secret=$A app.jar', {
      files: { 'env.sh': 'A=plum7\nB=2' },
    });
    assert.equal(maskedText(analysis, '/project/env.sh'), 'A=*****\nB=2');
  });
});

describe('shownValue', () => {
  it('hides secrets and nothing else', () => {
    const text =
      'spark-submit --conf spark.a.secret=plum7 --conf spark.b.secret="$S" --driver-java-options -Da.token=abc --name etl app.jar';
    const shown = analyzeText(text).jobs[0].launch.settings.map(shownValue);
    assert.deepEqual(shown, ['********', '$S', '-Da.token=***', 'etl']);
  });
});
