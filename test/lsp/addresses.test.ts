import assert from 'node:assert/strict';
import { URI } from 'vscode-uri';
import { folderOf, resolvePath } from '../../server/src/core';
import { Addresses, canonical, folderFor, isInside } from '../../server/src/lsp/addresses';

/** Where a path written in the document leads. */
function follow(document: string, path: string, folder?: string) {
  const addresses = new Addresses(URI.parse(document), folder && URI.parse(folder));
  return addresses.uriOf(resolvePath(folderOf(addresses.file), path))?.toString();
}

describe('language server: paths and URIs', () => {
  for (const [document, path, expected] of [
    ['file:///my%20jobs/%E4%BB%BB/job.sh', '../a#b.sh', 'file:///my%20jobs/a%23b.sh'],
    ['file:///C:/jobs/job.sh', 'conf/env.sh', 'file:///c%3A/jobs/conf/env.sh'],
    ['file:///c%3A/jobs/job.sh', '../../../env.sh', 'file:///c%3A/env.sh'],
    ['file:///c%3A/jobs/job.sh', 'D:/spark/prod.conf', 'file:///d%3A/spark/prod.conf'],
    ['file:///c%3A/jobs/job.sh', '//nas/share/prod.conf', 'file://nas/share/prod.conf'],
    ['file://nas/share/jobs/job.sh', '../env.sh', 'file://nas/share/env.sh'],
    ['file://nas/share/jobs/job.sh', 'C:/env.sh', 'file:///c%3A/env.sh'],
    ['vscode-vfs://github/team/jobs/job.sh?ref', 'env.sh', 'vscode-vfs://github/team/jobs/env.sh'],
    ['vscode-remote://box/c%3A/jobs/job.sh', 'env.sh', 'vscode-remote://box/c%3A/jobs/env.sh'],
    ['vscode-vfs://github/team/job.sh', '//nas/share/env.sh', undefined],
    ['file:///jobs/job.sh', 'hdfs://namenode/prod.conf', undefined],
  ]) {
    it(`follows ${path} from ${document}`, () => assert.equal(follow(document, path), expected));
  }

  it('places an untitled document in the workspace folder, under its own URI', () => {
    assert.equal(follow('untitled:Untitled-1', 'env.sh', 'file:///C:/jobs'), 'file:///c%3A/jobs/env.sh');
    assert.equal(follow('untitled:Untitled-1', 'Untitled-1'), 'untitled:Untitled-1');
  });

  it('gives the core forward slashes and one case of drive', () => {
    assert.equal(new Addresses(URI.parse('file:///C%3A/My%20Jobs/job.sh')).file, 'c:/My Jobs/job.sh');
    assert.equal(canonical('file:///C:/a b'), canonical('file:///c%3a/a%20b'));
  });

  it('finds the innermost folder, and is not fooled by a common prefix', () => {
    const folders = ['file:///C:/jobs', 'file:///C:/jobs/etl/'].map((uri) => URI.parse(uri));
    assert.equal(folderFor(URI.parse('file:///c%3A/jobs/etl/job.sh'), folders), folders[1]);
    assert.equal(isInside(folders[0], URI.parse('file:///c%3A/jobs2/job.sh')), false);
  });
});
