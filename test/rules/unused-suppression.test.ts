import assert from 'node:assert/strict';
import { applyEdits } from '../../server/src/core/text/edits';
import { analyzeText } from '../analyze';

const HEALTHY = 'spark-submit --master local app.jar\n';
const FAULTY = 'spark-submit --master yarn --executor-memory 1.5g app.jar\n';
const unused = (text, setup?) => analyzeText(text, setup).findings.filter(({ rule }) => rule === 'unused-suppression');
const fixed = (text) => applyEdits(text, unused(text)[0].fixes[0].edits);

describe('unused-suppression', () => {
  it('is quiet on a comment that does its work, even for a rule that is off', () => {
    const text = `# sparkcheck disable=invalid-size\n${FAULTY}`;
    assert.deepEqual(unused(text), []);
    assert.deepEqual(unused(text, { options: { rules: new Map([['invalid-size', 'off']]) } }), []);
  });

  it('is quiet in a file whose values only other scripts use', () => {
    assert.deepEqual(unused('# sparkcheck disable=invalid-size\nMEM=1.5g\n'), []);
  });

  it('removes the comment, or just the unused id', () => {
    assert.equal(fixed(`# sparkcheck disable=invalid-size\n${HEALTHY}`), HEALTHY);
    assert.equal(
      fixed(`# sparkcheck disable=invalid-count, invalid-size\n${FAULTY}`),
      `# sparkcheck disable=invalid-size\n${FAULTY}`,
    );
  });

  it('suggests the rule that a misspelt id means', () => {
    assert.equal(fixed(`# sparkcheck disable=invalid-siz\n${FAULTY}`), `# sparkcheck disable=invalid-size\n${FAULTY}`);
  });
});
