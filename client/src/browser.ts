import * as vscode from 'vscode';
import { LanguageClient } from 'vscode-languageclient/browser';
import { activateWith, type Shown } from './extension';

export { deactivate } from './extension';

export function activate(context: vscode.ExtensionContext): Promise<Shown> {
  // Not every host lets a worker start from an extension's URI; all let it start from a blob.
  async function startWorker(): Promise<Worker> {
    const bundle = vscode.Uri.joinPath(context.extensionUri, 'dist', 'server.browser.js');
    const code = new TextDecoder().decode(await vscode.workspace.fs.readFile(bundle));
    return new Worker(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })), { name: 'SparkCheck' });
  }
  return activateWith(context, (id, name, options) => new LanguageClient(id, name, startWorker, options));
}
