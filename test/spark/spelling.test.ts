import assert from 'node:assert/strict';
import { closest } from '../../server/src/core/spark/spelling';

describe('closest', () => {
  const words = ['check', 'explain', 'size', '--executor-cores', '--executor-memory'];

  it('finds a near miss, in any letter case', () => {
    assert.equal(closest('chekc', words), 'check');
    assert.equal(closest('EXPLAIN', words), 'explain');
    assert.equal(closest('--executor-core', words), '--executor-cores');
  });

  it('gives nothing for a word that is far from all', () => {
    assert.equal(closest('lint', words), undefined);
    assert.equal(closest('', words), undefined);
    assert.equal(closest('chekc', words, 1), undefined);
  });

  it('prefers the nearer, then the earlier', () => {
    assert.equal(closest('cares', ['bores', 'cores', 'cases']), 'cores');
  });
});
