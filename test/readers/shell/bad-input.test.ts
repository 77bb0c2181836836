import assert from 'node:assert/strict';
import { followScript } from '../../../server/src/core/readers/shell';
import { PAST_LIMITS, WITHIN_LIMITS } from './bad-scripts';
import { examples, FILE, follow, jobsOf } from './follow';

describe('shell reader: bad input', () => {
  for (const [name, [script, message]] of Object.entries(PAST_LIMITS)) {
    it(`refuses ${name}`, () => {
      const { limit, invocations } = follow(script());
      assert.match(limit?.message ?? '', message);
      assert.deepEqual(invocations, []);
    });
  }

  for (const [name, script] of Object.entries(WITHIN_LIMITS)) {
    it(`follows ${name}`, () => {
      const { limit, invocations } = follow(script());
      assert.equal(limit, undefined);
      assert.notEqual(invocations.length, 0);
    });
  }

  it('refuses too many sourced files, and one that is too long', () => {
    const text = Array.from({ length: 101 }, (_, index) => `. ./${index}.sh\n`).join('') + 'spark-submit';
    assert.match(followScript({ file: FILE, text }, { read: () => 'A=1' }).limit.message, /more than 100 files/);
    assert.match(followScript({ file: FILE, text }, { read: () => 'a'.repeat(5e6) }).limit.message, /sources a file/);
  });

  it('says nothing about the limits of a script without Spark', () => {
    assert.equal(follow(`. ./a.sh; A=x\n${'A=$A$A\n'.repeat(60)}`).limit, undefined);
  });

  const BROKEN = ['echo "a', "echo it's", 'X=$(a', 'X=${a', 'X=(a b', 'X=`a', 'X=$((1+', 'if [[ a', 'if a; then'];
  for (const broken of [...BROKEN, 'case $x in', 'for x in', 'f() {', 'a (b) c', '}', 'done', '((', 'a; ; b', 'a >']) {
    it(`keeps the jobs around ${broken}`, () => {
      const body = `M=4g\nspark-submit "a"\n${broken}\nspark-submit "b" 'c' $M\n`;
      for (const script of [body, `main() {\n${body}}\nmain`]) {
        assert.deepEqual(
          jobsOf(script).map((job) => job.slice(0, 3)),
          ['a', 'b c'],
        );
      }
    });
  }

  describe('a half-typed job', () =>
    examples([
      ['O="--a\n --b"\nspark-submit $O "c\nspark-submit "d"', '--a --b c‹…›', 'd'],
      ['spark-submit --a "b \\\n --c "d"', '--a b‹…› --c d'],
      ['spark-submit --a ${ME \\\n --c', '--a *‹…› --c'],
    ]));
});
