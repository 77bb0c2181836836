// Retakes the README's pictures from examples/, in a real VS Code. It needs CODE_SERVER_HOME, as run.mjs does,
// and pngquant, which keeps them small.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { launch } from './code-server/launch.mjs';

const root = path.join(import.meta.dirname, '..', '..');
const images = path.join(root, 'docs', 'images');

const workbench = await launch({
  folder: path.join(root, 'examples'),
  settings: {
    'workbench.activityBar.location': 'hidden',
    'workbench.editor.editorActionsLocation': 'hidden',
    'breadcrumbs.enabled': false,
    'editor.lightbulb.enabled': 'off',
    'editor.occurrencesHighlight': 'off',
    'editor.hover.above': false,
    'editor.scrollbar.horizontal': 'hidden',
    'editor.scrollbar.vertical': 'hidden',
    'editor.renderLineHighlight': 'none',
  },
  display: { viewport: { width: 1320, height: 846 } },
});
const { page } = workbench;

/** The editor area, down to `bottom`. */
async function shoot(name, { width, bottom }) {
  const area = await page.locator('.part.editor').boundingBox();
  const clip = { ...area, width: width ?? area.width, height: bottom - area.y };
  const input = await page.screenshot({ clip });
  fs.writeFileSync(path.join(images, name), execFileSync('pngquant', ['--nofs', '--strip', '128', '-'], { input }));
}

try {
  await workbench.open('jobs/train-model.sh');
  await workbench.command('View: Toggle Primary Side Bar Visibility');
  await page.locator('.codelens-decoration a').first().waitFor();
  const widget = await workbench.hover('0.95');
  await widget.getByText('Quick Fix...').waitFor();
  const hover = await widget.boundingBox();
  await shoot('hover.png', { width: hover.x + hover.width + 24, bottom: hover.y + hover.height + 24 });

  await workbench.command('View: Close All Editors');
  await workbench.open('jobs/nightly-etl.sh');
  await page.locator('.codelens-decoration a').first().click();
  const thirdNode = await workbench.webview.getByText('Node 3', { exact: true }).boundingBox();
  await workbench.dismiss();
  await shoot('panel.png', { bottom: thirdNode.y - 2 });
} finally {
  await workbench.close();
}
