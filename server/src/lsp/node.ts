import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { createConnection } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { compileSparingly, keepHeapSmall } from '../engine';
import { DiskFiles } from './disk-files';
import { serve } from './server';

// Every edit leaves a whole check behind as garbage. Left to itself, V8 lets that double the process's size.
setFlagsFromString('--semi-space-growth-factor=1');
setFlagsFromString('--heap-growing-percent=15');

serve(createConnection(), {
  openDisk: (onChange) => new DiskFiles(onChange),
  rulePages: URI.file(join(__dirname, '..', 'docs', 'rules')).toString(),
});
compileSparingly();
keepHeapSmall();
