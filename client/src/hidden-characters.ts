// The two fixes that a text edit cannot make, because VS Code keeps line ends and the byte order mark outside the text.
import * as vscode from 'vscode';

const UTF8_MARK = [0xef, 0xbb, 0xbf];

export async function useLineFeeds(uri: string): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.set(vscode.Uri.parse(uri), [vscode.TextEdit.setEndOfLine(vscode.EndOfLine.LF)]);
  await vscode.workspace.applyEdit(edit);
}

export async function removeByteOrderMark(uri: string): Promise<void> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
  if (document.isDirty && !(await document.save())) return;
  const bytes = await vscode.workspace.fs.readFile(document.uri);
  if (UTF8_MARK.every((byte, index) => bytes[index] === byte)) {
    await vscode.workspace.fs.writeFile(document.uri, bytes.slice(UTF8_MARK.length));
  }
}
