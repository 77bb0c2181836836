import * as vscode from 'vscode';
import type { JobChoice } from '../../server/src/lsp/protocol';
import type { Reports } from './reports';
import type { Server } from './server';

/** Names the cause of failure in the active log, or its selection. `job` is a script's URI, or null for none. */
export async function triageLog(
  server: Server,
  reports: Reports,
  given?: { job?: vscode.Uri | string | null },
): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) {
    void vscode.window.showErrorMessage(
      'Open a Spark log first. For one too large for the editor, run sparkcheck triage in a terminal.',
    );
    return;
  }
  const { document, selection } = editor;
  const job = given?.job === undefined ? await pickJob(server) : given.job === null ? null : await openJob(given.job);
  if (job === undefined) return;

  const log = {
    name: vscode.workspace.asRelativePath(document.uri),
    text: document.getText(selection.isEmpty ? undefined : selection),
    linesBefore: selection.isEmpty ? 0 : selection.start.line,
  };
  const { report, line } = await server.ask('sparkcheck/triage', { log, job: job ?? undefined });
  if (line !== undefined) {
    editor.selection = new vscode.Selection(line, 0, line, 0);
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }
  await reports.show('Log triage', report);
}

/** The server knows only open documents. */
async function openJob(uri: vscode.Uri | string): Promise<JobChoice> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri.toString()));
  return { uri: document.uri.toString() };
}

/** Null for no job; nothing if the user backs out. */
async function pickJob(server: Server): Promise<JobChoice | null | undefined> {
  const items = server.latestChecks().flatMap(({ uri, jobLines }) =>
    jobLines.map((line, index) => ({
      label: vscode.workspace.asRelativePath(vscode.Uri.parse(uri)),
      description: `line ${line + 1}`,
      job: { uri, index },
    })),
  );
  if (items.length === 0) return null;
  const picked = await vscode.window.showQuickPick([...items, { label: 'None of these', job: null }], {
    placeHolder: 'The job that wrote this log, for the line to change and a new value',
  });
  return picked?.job;
}
