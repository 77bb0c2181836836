import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { job } from './jobs';
import { ROOT } from './session';

describe('Neovim, set up as docs/editors.md says', () => {
  let folder;

  before(function () {
    const version = spawnSync('nvim', ['--version'], { encoding: 'utf8' }).stdout;
    if (!version || process.platform === 'win32') this.skip();
    const page = readFileSync(join(ROOT, 'docs', 'editors.md'), 'utf8');
    const [setUp, forOldNeovim] = [...page.matchAll(/```lua\n([^`]*)```/g)].map(([, code]) => code);
    folder = mkdtempSync(join(tmpdir(), 'sparkcheck-nvim-'));
    writeFileSync(join(folder, 'init.lua'), version.startsWith('NVIM v0.7.') ? forOldNeovim + setUp : setUp);
    symlinkSync(join(ROOT, 'dist', 'sparkcheck.js'), join(folder, 'sparkcheck'));
  });
  after(() => folder && rmSync(folder, { recursive: true }));

  for (const [name, text] of [
    ['job.sh', job('--driver-memory 1.5g')],
    ['spark-defaults.conf', 'spark.driver.memory 1.5g\n'],
  ]) {
    it(`gets a diagnostic, a hover and a fix in ${name}`, () => {
      writeFileSync(join(folder, name), text);
      const env = { ...process.env, PATH: folder + delimiter + process.env.PATH, HOME: folder };
      const script = `luafile ${join(__dirname, 'neovim.lua')}`;
      const args = ['--headless', '--clean', '-u', 'init.lua', '-n', name, '-c', script, '-c', 'cquit'];
      const { failure, message, hover, fixed } = JSON.parse(
        execFileSync('nvim', args, { cwd: folder, env, stdio: 'pipe' }),
      );
      assert.equal(failure, undefined);
      assert.match(message, /1\.5g/);
      assert.match(hover, /spark\.driver\.memory|--driver-memory/);
      assert.doesNotMatch(hover, /<span/);
      assert.equal(`${fixed}\n`, text.replace('1.5g', '1536m'));
    });
  }
});
