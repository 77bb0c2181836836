import assert from 'node:assert/strict';
import { textInScope } from './tokenize';

const [KEY, VALUE] = ['variable.other.key', 'string.unquoted.value'];

const CASES = {
  'every separator': [
    'spark.a x\nspark.b=y\n  spark.c : z\nspark.d\t\tw',
    { [KEY]: ['spark.a', 'spark.b', 'spark.c', 'spark.d'], [VALUE]: ['x', 'y', 'z', 'w'] },
  ],
  'only one separator': ['spark.a == v', { 'keyword.operator': ['='], [VALUE]: ['= v'] }],
  'comment lines': ['# one\n  ! two', { comment: ['# one', '! two'], [KEY]: [] }],
  'a trailing # as value': ['spark.a 2g # note', { comment: [], [VALUE]: ['2g # note'], 'constant.numeric': [] }],
  'a comment that ends in a backslash': ['# one \\\nspark.a x', { [KEY]: ['spark.a'] }],
  'a continued value': [
    'spark.a -Dx \\\n  -Dy=1 \\\n# z\nspark.b x',
    { [KEY]: ['spark.a', 'spark.b'], comment: [], [VALUE]: ['-Dx \\', '  -Dy=1 \\', '# z', 'x'] },
  ],
  'a blank line after a backslash': ['spark.a x\\\n\nspark.b y', { [KEY]: ['spark.a', 'spark.b'] }],
  'an escaped backslash at the end': ['spark.a C:\\\\\nspark.b y', { [KEY]: ['spark.a', 'spark.b'] }],
  escapes: ['spark.a C:\\tmp\\u00e9', { 'constant.character.escape': ['\\t', '\\u00e9'] }],
  'an escaped separator in a key': ['spark.a\\:b c', { [KEY]: ['spark.a\\:b'], [VALUE]: ['c'] }],
  'a key alone': ['spark.a\nspark.b x', { [KEY]: ['spark.a', 'spark.b'], [VALUE]: ['x'] }],
  'whole numbers, sizes and switches': [
    'a 4g\nb 0.6 \nc TRUE\nd 120s\ne 1.5g\nf x1\ng true-ish',
    { 'constant.numeric': ['4g', '0.6', '120s'], 'constant.language': ['TRUE'] },
  ],
  placeholders: [
    'spark.a {{ heap }}g\nspark.b ${env:HOME}/x\n{{ key }} v',
    { 'constant.other.placeholder': ['{{ heap }}', '${env:HOME}', '{{ key }}'] },
  ],
  'template lines': [
    '{% if big %}\nspark.a x\n{% endif %}\n{# note #}',
    { 'keyword.control': ['{% if big %}', '{% endif %}'], comment: ['{# note #}'], [KEY]: ['spark.a'] },
  ],
};

describe('the grammar of defaults files', () => {
  for (const [name, [text, expected]] of Object.entries(CASES)) {
    it(`reads ${name}`, async () => {
      for (const [scope, stretches] of Object.entries(expected)) {
        assert.deepEqual(await textInScope('source.spark-conf', text, scope), stretches, scope);
      }
    });
  }
});
