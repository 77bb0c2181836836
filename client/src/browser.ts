import * as vscode from 'vscode';
import { BrowserMessageReader, BrowserMessageWriter, LanguageClient } from 'vscode-languageclient/browser';
import type { MessageTransports } from 'vscode-languageclient/browser';
import { activateWith, type Shown } from './extension';

export { deactivate } from './extension';

export function activate(context: vscode.ExtensionContext): Promise<Shown> {
  async function startWorker(): Promise<MessageTransports> {
    // Not every host lets a worker start from an extension's URI; all let it start from a blob.
    const bundle = vscode.Uri.joinPath(context.extensionUri, 'dist', 'server.browser.js');
    const code = new TextDecoder().decode(await vscode.workspace.fs.readFile(bundle));
    const worker = new Worker(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })), {
      name: 'SparkCheck',
    });
    // The client would not know it for a worker, because VS Code replaces the class.
    return { reader: new BrowserMessageReader(worker), writer: new BrowserMessageWriter(worker) };
  }
  return activateWith(context, (id, name, options) => new LanguageClient(id, name, startWorker, options));
}
