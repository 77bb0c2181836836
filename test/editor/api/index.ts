import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import Mocha from 'mocha';
import { runReporting } from '../results.mjs';

/** VS Code calls this inside its extension host, whose console is VS Code's own log. So results go to a file. */
export async function run() {
  const report = (result) => appendFileSync(process.env.SPARKCHECK_RESULTS, `${JSON.stringify(result)}\n`);
  const mocha = new Mocha({ timeout: 90_000, reporter: Mocha.reporters.Base });
  for (const file of readdirSync(__dirname)) if (file.endsWith('.test.js')) mocha.addFile(join(__dirname, file));
  await runReporting(mocha, report).catch((error) => report({ title: 'the suite loads', failure: error.stack }));
  report({ finished: true });
}
