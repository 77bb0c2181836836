import * as vscode from 'vscode';
import { until } from '../until.mjs';

export const run = vscode.commands.executeCommand;

export const uriOf = (name: string) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);

/** Gives what the extension exports. */
export const shown = () => vscode.extensions.getExtension('sparkcheck.sparkcheck').activate();

export async function save(name: string, text: string) {
  await vscode.workspace.fs.writeFile(uriOf(name), Buffer.from(text));
}

/** With `text`, makes the file first. */
export async function open(name: string, text?: string) {
  if (text !== undefined) await save(name, text);
  const { document } = await vscode.window.showTextDocument(uriOf(name), { preview: false, viewColumn: 1 });
  return document;
}

export function rangeOf(document: vscode.TextDocument, needle: string) {
  const start = document.getText().indexOf(needle);
  if (start < 0) throw new Error(`"${needle}" is not in ${document.fileName}.`);
  return new vscode.Range(document.positionAt(start), document.positionAt(start + needle.length));
}

/** Edits without saving. */
export async function replace(document: vscode.TextDocument, needle: string, text: string) {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, rangeOf(document, needle), text);
  await vscode.workspace.applyEdit(edit);
}

const findings = ({ uri }) => vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'sparkcheck');

/** `wanted` is a rule's id or a pattern for the message. */
function find(document, wanted) {
  const matches = ({ code, message }) => (wanted instanceof RegExp ? wanted.test(message) : code?.value === wanted);
  return findings(document).find(matches);
}

export const untilFound = (document, wanted) => until(`${wanted} to be found`, () => find(document, wanted), 30_000);

export const untilGone = (document, wanted) => until(`${wanted} to go`, () => !find(document, wanted), 30_000);

export async function applyAction(document: vscode.TextDocument, range: vscode.Range, kind: string) {
  const [action] = await until(`a ${kind} action`, async () => {
    const actions = await run('vscode.executeCodeActionProvider', document.uri, range, kind);
    return actions.length > 0 && actions;
  });
  if (action.edit) await vscode.workspace.applyEdit(action.edit);
  if (action.command) await run(action.command.command, ...action.command.arguments);
  return action;
}

export async function closeEverything() {
  while (vscode.window.tabGroups.all.some(({ tabs }) => tabs.length > 0)) {
    await run('workbench.action.revertAndCloseActiveEditor');
    await run('workbench.action.focusFirstEditorGroup');
  }
}
