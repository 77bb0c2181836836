import assert from 'node:assert/strict';
import { generateCases } from './generate';
import { complaintsAbout } from './judge';

describe('the comparison with real Spark', () => {
  const written = (heap) => ({
    id: 'x',
    sparkVersion: '3.5.5',
    argv: ['--master', 'yarn', '--executor-memory', heap, 'app.py'],
  });
  const refusal = (message) => ({ refusal: { stage: 'submit', message } });

  it('passes a case only where the figures agree', () => {
    const judged = (containerMiB) =>
      complaintsAbout({ ...written('4g'), reply: { figures: { executor: { containerMiB } } } });
    assert.deepEqual(judged(4505), []);
    assert.match(judged(4506)[0], /Spark says 4506, we say 4505/);
  });

  it('never takes a fault, or an exception that nobody has read, for a refusal', () => {
    const judged = (reply) => complaintsAbout({ ...written('1.5g'), reply });
    assert.deepEqual(judged(refusal('SparkException: Executor memory must be a positive number')), []);
    assert.match(judged(refusal('IOException: No space left on device'))[0], /does not list/);
    assert.match(judged({ fault: 'no method' })[0], /oracle failed/);
  });

  it('generates the same cases from the same seed, and others from another', () => {
    const commands = (seed, count) => generateCases('3.5.5', seed, count).map(({ argv }) => argv);
    assert.deepEqual(commands('a', 20).slice(0, 10), commands('a', 10));
    assert.notDeepEqual(commands('a', 10), commands('b', 10));
  });
});
