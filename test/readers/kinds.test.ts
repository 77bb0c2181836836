import assert from 'node:assert/strict';
import { kindOf } from '../../server/src/core/readers';

describe('kindOf', () => {
  const kinds = (...files) => files.map((file) => kindOf({ file, text: '' }));

  it('knows defaults files by name', () => {
    const names = [
      'spark-defaults.conf',
      'a/spark-defaults-prod.conf',
      'spark-default.conf',
      'spark-defaults.conf.template',
      'spark-defaults.conf.j2',
    ];
    assert.deepEqual(new Set(kinds(...names)), new Set(['defaults']));
  });

  it('knows scripts by extension or first line', () => {
    assert.deepEqual(new Set(kinds('run.sh', 'run.bash', 'run.sh.j2')), new Set(['shell']));
    for (const text of [
      '#!/bin/sh\n',
      '#!/usr/bin/env bash\r\n',
      '\uFEFF#! /bin/bash -e\n',
      '#!/usr/bin/env -S bash -e',
    ]) {
      assert.equal(kindOf({ file: 'run', text }), 'shell', text);
    }
  });

  it('leaves other files alone', () => {
    assert.deepEqual(
      new Set(kinds('spark.conf', 'spark-defaults.conf.bak', 'spark-defaults.conf/notes', 'run')),
      new Set([undefined]),
    );
    for (const text of ['#!/usr/bin/env python\n', '#!/usr/bin/fish\n'])
      assert.equal(kindOf({ file: 'run', text }), undefined);
  });
});
