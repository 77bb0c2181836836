import { readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Mocha from 'mocha';
import { collect } from '../results.mjs';

/** VS Code calls this inside its extension host. The results go to a file, because its console is its own log. */
export async function run() {
  const mocha = new Mocha({ timeout: 90_000, reporter: Mocha.reporters.Base });
  for (const file of readdirSync(__dirname)) if (file.endsWith('.test.js')) mocha.addFile(join(__dirname, file));
  const results = await collect(mocha).catch((error) => [{ title: 'the suite loads', failure: error.stack }]);
  const target = process.env.SPARKCHECK_RESULTS;
  writeFileSync(`${target}.part`, JSON.stringify(results));
  renameSync(`${target}.part`, target);
}
