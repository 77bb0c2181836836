import assert from 'node:assert/strict';
import { posix, win32 } from 'node:path';
import { Names } from '../../server/src/cli/files/names';

describe('paths on Windows', () => {
  const names = new Names('C:\\work\\etl', win32);

  it('reach the core absolute, with forward slashes', () => {
    const typed = ['jobs\\a.sh', '..\\b.sh', 'c:/work/a.sh', 'D:\\a.sh', '\\\\host\\share\\a.sh'];
    assert.deepEqual(
      typed.map((path) => names.forCore(path)),
      ['C:/work/etl/jobs/a.sh', 'C:/work/b.sh', 'C:/work/a.sh', 'D:/a.sh', '//host/share/a.sh'],
    );
  });

  it('are shown from the working folder if they are in it', () => {
    const files = ['C:/work/etl/conf/a.conf', 'C:/work/etl2/a.sh', 'D:/a.sh'];
    assert.deepEqual(
      files.map((file) => names.shown(file)),
      ['conf/a.conf', 'C:/work/etl2/a.sh', 'D:/a.sh'],
    );
  });

  it('are shown as typed', () => {
    assert.equal(names.shown(names.remember('.\\..\\up.sh')), '../up.sh');
  });

  it('become URIs', () => {
    const files = ['C:/work/etl/my jobs/a.sh', 'D:/a#b.sh', '//host/share/a.sh'];
    assert.deepEqual(
      files.map((file) => names.uri(file)),
      ['my%20jobs/a.sh', 'file:///D:/a%23b.sh', 'file://host/share/a.sh'],
    );
  });
});

describe('paths elsewhere', () => {
  const names = new Names('/work/etl', posix);

  it('may hold a backslash, or start with two dots', () => {
    assert.equal(names.forCore('a\\b.sh'), '/work/etl/a\\b.sh');
    assert.equal(names.shown('/work/etl/..a.sh'), '..a.sh');
  });

  it('become file URIs outside the working folder', () => {
    assert.equal(names.uri('/etc/spark/ü.conf'), 'file:///etc/spark/%C3%BC.conf');
  });
});
