// npm runs this after installing in a checkout, before packing, and in the clone that it makes of a git URL.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

// For `npm install --global GIT_URL`, which is also how pre-commit installs a hook, npm prepares the clone with an
// `npm install` that inherits --global. So the build's tools are missing, and the package's place is taken by a link to
// the clone, which npm is about to delete.
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === 'true') {
  const { npm_config_global_prefix: prefix, npm_package_name: name } = process.env;
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (existsSync(installed) && realpathSync(installed) === realpathSync('.')) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}
if (!existsSync('node_modules/esbuild')) {
  execSync('npm ci --global=false --prefix=. --include=dev --ignore-scripts --no-audit --no-fund', {
    stdio: 'inherit',
  });
}

await import('./build.mjs');
