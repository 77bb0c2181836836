import type { ExtensionContext } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { activateWith, type Shown } from './extension';

export { deactivate } from './extension';

export function activate(context: ExtensionContext): Promise<Shown> {
  const server = { module: context.asAbsolutePath('dist/server.js'), transport: TransportKind.ipc };
  return activateWith(context, (id, name, options) => new LanguageClient(id, name, server, options));
}
