import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { BUNDLE, sandbox } from './sandbox';

describe('the launcher', () => {
  const bundle = (digest: string, word: string) => `// ${digest}\n(function () { console.log('${word}'); })`;

  function launcherWithBytecode() {
    const box = sandbox({ 'sparkcheck.js': readFileSync(BUNDLE), 'cli.js': bundle('1', 'old') });
    const launch = (env = {}) =>
      spawnSync(process.execPath, [box.path('sparkcheck.js')], { env: { ...process.env, ...env }, encoding: 'utf8' });
    launch({ SPARKCHECK_SAVE_BYTECODE: '1' });
    return (file: string, text: string) => {
      writeFileSync(box.path(file), text);
      return launch().stdout;
    };
  }

  it('runs the saved bytecode while the digest is the same', () => {
    assert.equal(launcherWithBytecode()('cli.js', bundle('1', 'new')), 'old\n');
  });

  it('ignores the bytecode of another bundle of the same length', () => {
    assert.equal(launcherWithBytecode()('cli.js', bundle('2', 'new')), 'new\n');
  });

  for (const name of ['cli', 'lsp']) {
    it(`has bytecode for ${name}.js that V8 accepts`, () => {
      const tryBytecode = `
        const cache = fs.readFileSync('${name}.cache');
        const cachedData = cache.subarray(0, cache.lastIndexOf(process.version));
        new vm.Script(fs.readFileSync('${name}.js', 'utf8'), { cachedData }).cachedDataRejected`;
      const { stdout } = spawnSync(process.execPath, ['-p', tryBytecode], { cwd: dirname(BUNDLE), encoding: 'utf8' });
      assert.match(stdout, /false/);
    });
  }

  it('runs without usable bytecode', () => {
    assert.equal(launcherWithBytecode()('cli.cache', ''), 'old\n');
  });
});
