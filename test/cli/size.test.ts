import assert from 'node:assert/strict';
import { sandbox } from './sandbox';

const MACHINES = ['--node-memory', '128Gi', '--node-cores', '32', '--nodes', '2'];
const size = (...args) => sandbox().run('size', ...args);

describe('sparkcheck size', () => {
  it('writes JSON with the published fields', () => {
    const { executorsPerNode, executors, settings } = JSON.parse(size(...MACHINES, '--format', 'json').stdout);
    assert.deepEqual([executorsPerNode, executors, settings['spark.executor.memory']], [3, 6, '28g']);
  });

  it('writes text, flags and a defaults file', () => {
    assert.match(size(...MACHINES).stdout, /^6 executors, 3 per node, each with 8 cores, 28g heap \+ 5g overhead\n/);
    assert.match(size(...MACHINES, '--format', 'flags').stdout, /^--num-executors 6 [^\n]+\n$/);
    assert.match(size(...MACHINES, '--format', 'conf').stdout, /^(spark\.\S+ +\S+\n)+$/);
  });

  for (const [args, message] of [
    [['--nodes', '2'], /needs --node-memory, --node-cores and --nodes/],
    [[...MACHINES, '--node-memory', '128'], /--node-memory must be a size with its unit/],
    [[...MACHINES, '--nodes', '0'], /--nodes must be a whole number above 0/],
    [[...MACHINES, '--node-cores', '2.5'], /--node-cores must be a whole number/],
    [[...MACHINES, '--node-memory', '512m'], /too small for an executor/],
  ]) {
    it(`refuses ${args.slice(-2).join(' ')}`, () => {
      const { status, stdout, stderr } = size(...args);
      assert.deepEqual([status, stdout], [2, '']);
      assert.match(stderr, message);
    });
  }
});
