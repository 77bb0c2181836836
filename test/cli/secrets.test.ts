import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { applyPatch } from 'diff';
import { renamed } from './jobs';
import { sandbox } from './sandbox';

const SECRET = 'Tr0ub4dor';

describe('a literal secret', () => {
  const scripts = {
    'on the line of a finding': `spark-submit --master yarn --conf spark.ssl.keyPassword=${SECRET} --conf spark.memory.fraction=0.95 a.py\n`,
    'in a variable with an innocent name': `X=${SECRET}; F=0.95\nspark-submit --master yarn --conf spark.ssl.keyPassword=$X --conf spark.memory.fraction=$F a.py\n`,
    'in an option that a fix moves': `spark-submit --master yarn a.py --conf spark.ssl.keyPassword=${SECRET}\n`,
  };
  const calls = [
    ...['text', 'json', 'sarif', 'github'].map((format) => ['check', '--format', format]),
    ['check', '--diff', '--unsafe-fixes'],
    ...['text', 'json', 'svg'].map((format) => ['explain', '--format', format]),
  ];
  for (const [name, script] of Object.entries(scripts)) {
    it(`is in no output: ${name}`, () => {
      const box = sandbox({ 'a.sh': script });
      for (const call of calls) {
        const { stdout, stderr } = box.run(...call, 'a.sh');
        assert.notEqual(stdout, '', call.join(' '));
        assert.ok(!(stdout + stderr).includes(SECRET), `${call.join(' ')}\n${stdout}${stderr}`);
      }
    });
  }

  it('is hidden in a shared file when only another job knows what it is', () => {
    const { stdout } = sandbox({
      'env.sh': `X=${SECRET}; F=0.95\n`,
      'a.sh': '. ./env.sh\nspark-submit --master yarn --conf spark.memory.fraction=$F a.py\n',
      'b.sh': '. ./env.sh\nspark-submit --master yarn --conf spark.ssl.keyPassword=$X b.py\n',
    }).run('check');
    assert.match(stdout, /X=\*+; F=0\.95/);
    assert.ok(!stdout.includes(SECRET));
  });

  describe('near a fixed line', () => {
    const [fixed, secret] = ['spark.yarn.executor.memoryOverhead=1g', `spark.ssl.keyPassword=${SECRET}`];
    const layouts = {
      'two lines above': ['# 1', secret, '# 2', fixed, '# 3', '# 4', '# 5', '# 6'],
      'just above': ['# 1', secret, fixed, '# 3', '# 4', '# 5', '# 6'],
      'two lines below': ['# 1', '# 2', '# 3', '# 4', fixed, '# 5', secret, '# 6'],
      'just below': ['# 1', '# 2', fixed, secret, '# 3'],
    };
    for (const [name, lines] of Object.entries(layouts)) {
      it(`stays out of a patch that still applies: ${name}`, () => {
        const text = `${lines.join('\n')}\n`;
        const box = sandbox({ 'spark-defaults.conf': text });
        const patch = box.run('check', '--diff').stdout;
        assert.doesNotMatch(patch, /keyPassword/);
        assert.equal(applyPatch(text, patch), renamed(text));

        const strict = name === 'just below' ? ['--unidiff-zero'] : [];
        const git = spawnSync('git', ['apply', ...strict], { cwd: box.root, input: patch, encoding: 'utf8' });
        if (!git.error) assert.equal(box.read('spark-defaults.conf'), renamed(text), git.stderr);
      });
    }
  });
});
