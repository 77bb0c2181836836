import assert from 'node:assert/strict';
import { FRACTION, job, OVERHEAD, PYTHON_JOB, SOURCING_JOB, WITH_DEFAULTS } from './jobs';
import { codes, start, stopAll, underlined } from './session';

const MISSING = 'missing-overhead';
const PROJECT = { 'etl/sparkcheck.json': WITH_DEFAULTS, 'etl/spark-defaults.conf': '' };
const OFF = { rules: { [MISSING]: 'off' } };

describe('language server: what a document depends on', () => {
  afterEach(stopAll);

  it('follows unsaved edits to a defaults file, for the scripts that read it and no others', async () => {
    const session = await start(PROJECT);
    assert.deepEqual(codes(await session.open('etl/job.sh', PYTHON_JOB)), [MISSING]);
    await session.open('other/job.sh', PYTHON_JOB);
    await session.open('etl/spark-defaults.conf', OVERHEAD, 'spark-conf');
    assert.deepEqual(session.diagnostics('etl/job.sh'), []);
    await session.close('etl/spark-defaults.conf');
    await session.untilFinding('etl/job.sh', MISSING);
    assert.equal(session.publications('other/job.sh').length, 1);
  });

  it('follows unsaved edits to a sourced file and to sparkcheck.json', async () => {
    const session = await start({ 'env.sh': 'FRACTION=0.6\n', 'sparkcheck.json': '{}' });
    await session.open('job.sh', SOURCING_JOB);
    assert.deepEqual(codes(await session.open('env.sh', 'FRACTION=0.95\n')), [FRACTION]);
    await session.open('sparkcheck.json', `{ "rules": { "${FRACTION}": "error" } }`, 'json');
    assert.equal(session.diagnostics('env.sh')[0].severity, 1);
  });

  it('notices files being made, changed and deleted, with a client that watches none', async () => {
    const session = await start();
    await session.open('etl/job.sh', `. ./conf/env.sh\n${job('--conf spark.memory.fraction=$FRACTION')}`);
    session.write('etl/conf/env.sh', 'FRACTION=0.95\n');
    await session.untilFinding('etl/conf/env.sh', FRACTION);
    session.write('sparkcheck.json', `{ "rules": { "${FRACTION}": "off" } }`);
    await session.untilFinding('etl/conf/env.sh', FRACTION, false);
    session.write('sparkcheck.json', '{}');
    await session.untilFinding('etl/conf/env.sh', FRACTION);
    session.remove('etl/conf');
    await session.untilFinding('etl/conf/env.sh', FRACTION, false);
  });

  it("acts at once on a client's word that a file changed", async () => {
    const session = await start(PROJECT);
    await session.open('etl/job.sh', PYTHON_JOB);
    session.write('etl/spark-defaults.conf', OVERHEAD);
    const changes = [{ uri: session.uri('etl/spark-defaults.conf'), type: 2 }];
    await session.connection.sendNotification('workspace/didChangeWatchedFiles', { changes });
    await session.settle();
    assert.deepEqual(session.diagnostics('etl/job.sh'), []);
  });

  it('asks for new inlay hints when another file changes them, but not on typing', async () => {
    const session = await start(PROJECT, { capabilities: { workspace: { inlayHint: { refreshSupport: true } } } });
    await session.open('etl/job.sh', PYTHON_JOB);
    await session.change('etl/job.sh', `\n${PYTHON_JOB}`);
    assert.equal(session.sent('workspace/inlayHint/refresh').length, 0);
    await session.open('etl/spark-defaults.conf', OVERHEAD, 'spark-conf');
    assert.equal(session.sent('workspace/inlayHint/refresh').length, 1);
  });

  describe('a bad sparkcheck.json', () => {
    const BAD = `{ "sparkVerison": "3.5.5", "rules": { "${MISSING}": "error" } }`;

    it('is underlined and, being closed, told of once, while its good keys still apply', async () => {
      const session = await start({ 'sparkcheck.json': BAD });
      assert.equal((await session.open('a.sh', PYTHON_JOB))[0].severity, 1);
      await session.open('b.sh', PYTHON_JOB);
      await session.change('a.sh', `\n${PYTHON_JOB}`);
      assert.deepEqual(
        session.diagnostics('sparkcheck.json').map((found) => underlined(BAD, found)),
        ['"sparkVerison"'],
      );
      const [{ message }, ...more] = session.sent('window/showMessage');
      assert.match(message, /^sparkcheck\.json: .*sparkVerison/);
      assert.deepEqual(more, []);
      assert.deepEqual(await session.open('sparkcheck.json', '{}', 'json'), []);
    });

    it('draws no message while it is open', async () => {
      const session = await start({ 'sparkcheck.json': BAD });
      assert.equal((await session.open('sparkcheck.json', BAD, 'json')).length, 1);
      await session.open('job.sh', PYTHON_JOB);
      assert.equal(session.diagnostics('sparkcheck.json').length, 1);
      assert.deepEqual(session.sent('window/showMessage'), []);
    });

    it('is not even read for a script without Spark', async () => {
      const session = await start({ 'sparkcheck.json': BAD });
      await session.open('backup.sh', 'tar czf home.tgz "$HOME"\n');
      assert.equal(session.received.length, 1);
    });
  });

  describe('editor settings', () => {
    const push = (session, sparkcheck) =>
      session.connection.sendNotification('workspace/didChangeConfiguration', { settings: { sparkcheck } });

    it('come at the start or later, and lose to sparkcheck.json', async () => {
      const files = { 'own/sparkcheck.json': `{ "rules": { "${MISSING}": "hint" } }` };
      const session = await start(files, { initializationOptions: { settings: OFF } });
      assert.deepEqual(await session.open('job.sh', PYTHON_JOB), []);
      assert.equal((await session.open('own/job.sh', PYTHON_JOB))[0].severity, 4);
      await push(session, {});
      await session.untilFinding('job.sh', MISSING);
    });

    it('are fetched for each folder from a client that can answer', async () => {
      const session = await start({}, { capabilities: { workspace: { configuration: true } } });
      await session.open('job.sh', PYTHON_JOB);
      await session.open('../elsewhere.sh', PYTHON_JOB);
      session.answers['workspace/configuration'] = ({ items }) => items.map(({ scopeUri }) => (scopeUri ? OFF : {}));
      await session.connection.sendNotification('workspace/didChangeConfiguration', { settings: null });
      await session.untilFinding('job.sh', MISSING, false);
      assert.deepEqual(codes(session.diagnostics('../elsewhere.sh')), [MISSING]);
    });

    for (const defaults of ['conf/prod.conf', 'conf\\prod.conf', '${workspaceFolder}/conf/prod.conf']) {
      it(`take ${defaults} from the workspace folder, also for an untitled script`, async () => {
        const session = await start({ 'conf/prod.conf': OVERHEAD });
        await push(session, { defaults, sparkVersion: '', javaVersion: null, cluster: {} });
        assert.deepEqual(await session.open('deep/job.sh', PYTHON_JOB), []);
        assert.deepEqual(await session.open('untitled:Untitled-1', PYTHON_JOB), []);
        assert.deepEqual(session.sent('window/showMessage'), []);
      });
    }

    it('are named when bad', async () => {
      const session = await start({}, { initializationOptions: { settings: { sparkVersion: '1.6' } } });
      assert.deepEqual(codes(await session.open('job.sh', PYTHON_JOB)), [MISSING]);
      assert.match(session.sent('window/showMessage')[0].message, /settings: .*sparkVersion/);
    });
  });
});
