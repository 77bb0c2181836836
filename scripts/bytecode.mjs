// Each launcher is taken through a typical run, at whose end it saves the bytecode of all that was compiled.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const TYPICAL_SCRIPT = 'scripts/warm-up.sh';

function launch(root, args, stdio) {
  const env = { ...process.env, SPARKCHECK_SAVE_BYTECODE: '1' };
  return spawn(process.execPath, args, { cwd: root, env, stdio, timeout: 60_000 });
}

export async function saveCommandBytecode(root) {
  await once(launch(root, ['dist/sparkcheck.js', 'check', TYPICAL_SCRIPT], 'ignore'), 'exit');
}

export async function saveServerBytecode(root) {
  const server = launch(root, ['dist/server.js', '--stdio'], ['pipe', 'pipe', 'inherit']);
  const send = (message) => {
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  };
  const file = join(root, TYPICAL_SCRIPT);
  const text = readFileSync(file, 'utf8');
  const textDocument = { uri: pathToFileURL(file).href, languageId: 'shellscript', version: 1, text };
  send({ id: 1, method: 'initialize', params: { processId: null, rootUri: null, capabilities: {} } });
  send({ method: 'initialized', params: {} });
  send({ method: 'textDocument/didOpen', params: { textDocument } });
  // The server ends when its input does.
  server.stdout.on('data', (output) => output.includes('publishDiagnostics') && server.stdin.end());
  await once(server, 'exit');
}
