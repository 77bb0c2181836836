// Retakes the README's pictures from examples/, in a real VS Code. It needs CODE_SERVER_HOME, as run.mjs does.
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
  },
  display: { viewport: { width: 1180, height: 820 } },
});
const { page } = workbench;

/** The editor area, down to `bottom`. */
async function shoot(name, { width, bottom }) {
  const area = await page.locator('.part.editor').boundingBox();
  const clip = { ...area, width: width ?? area.width, height: (bottom ?? area.y + area.height) - area.y };
  await page.screenshot({ path: path.join(images, name), clip });
}

try {
  await workbench.open('jobs/train-model.sh');
  await workbench.command('View: Toggle Primary Side Bar Visibility');
  await page.locator('.codelens-decoration a').first().waitFor();
  const hover = await (await workbench.hover('0.95')).boundingBox();
  await shoot('hover.png', { width: hover.x + hover.width + 24, bottom: hover.y + hover.height + 24 });

  await workbench.command('View: Close All Editors');
  await workbench.open('jobs/nightly-etl.sh');
  await page.locator('.codelens-decoration a').first().click();
  await workbench.webview.getByText('On the nodes').waitFor();
  await workbench.dismiss();
  await shoot('panel.png', {});
} finally {
  await workbench.close();
}
