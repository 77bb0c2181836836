import * as vscode from 'vscode';
import {
  CodeActionRequest,
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  State,
} from 'vscode-languageclient';
import type { Server } from './server';

/**
 * A script can source, or name as its properties file, a file of any name and language. Those that the selector leaves
 * out are shared from here, so that unsaved edits count and their findings have quick fixes.
 */
export function shareFollowedDocuments(server: Server): vscode.Disposable {
  const { client } = server;
  const convert = client.code2ProtocolConverter;
  const shared = new Set<vscode.TextDocument>();

  const fixes: vscode.CodeActionProvider = {
    async provideCodeActions(document, range, context, token) {
      if (!shared.has(document)) return [];
      const actions = await client.sendRequest(CodeActionRequest.type, {
        textDocument: convert.asTextDocumentIdentifier(document),
        range: convert.asRange(range),
        context: await convert.asCodeActionContext(context, token),
      });
      return client.protocol2CodeConverter.asCodeActionResult(actions ?? [], token);
    },
  };

  function shareNew(): void {
    const followed = new Set(server.latestChecks().flatMap(({ follows }) => follows));
    for (const document of vscode.workspace.textDocuments) {
      if (shared.has(document) || !followed.has(document.uri.toString()) || server.selects(document)) continue;
      shared.add(document);
      void client.sendNotification(DidOpenTextDocumentNotification.type, convert.asOpenTextDocumentParams(document));
    }
  }

  return vscode.Disposable.from(
    server.onChecked(shareNew),
    vscode.workspace.onDidOpenTextDocument(shareNew),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (!shared.has(document)) return;
      void client.sendNotification(
        DidChangeTextDocumentNotification.type,
        convert.asChangeTextDocumentParams(document),
      );
    }),
    vscode.workspace.onDidCloseTextDocument((document) => {
      if (!shared.delete(document)) return;
      void client.sendNotification(DidCloseTextDocumentNotification.type, convert.asCloseTextDocumentParams(document));
    }),
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped) shared.clear();
    }),
    vscode.languages.registerCodeActionsProvider('*', fixes),
  );
}
