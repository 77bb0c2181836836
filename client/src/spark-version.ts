import * as vscode from 'vscode';
import type { VersionInForce } from '../../server/src/lsp/protocol';
import type { Server } from './server';

const ORIGINS: Record<VersionInForce['origin'], string> = {
  config: 'set in sparkcheck.json',
  setting: 'set in the editor settings',
  evident: 'evident from the command',
  newest: 'the newest, because none is set',
};

/** Shows the Spark version of the active document, while that holds a job. */
export class VersionStatus implements vscode.Disposable {
  /** Absent while the item is hidden. */
  text: string | undefined;
  private readonly item = vscode.window.createStatusBarItem('sparkcheck.version', vscode.StatusBarAlignment.Right, 100);
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.item.name = 'Spark Version';
    this.item.command = 'sparkcheck.selectVersion';
    const update = this.update.bind(this);
    this.subscriptions = vscode.Disposable.from(
      this.item,
      server.onChecked(update),
      vscode.window.onDidChangeActiveTextEditor(update),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private update(): void {
    const uri = vscode.window.activeTextEditor?.document.uri;
    const spark = uri && this.server.versionFor(uri);
    if (!spark) {
      this.text = undefined;
      this.item.hide();
      return;
    }
    this.text = this.item.text = `Spark ${spark.version}${spark.origin === 'newest' ? ' (assumed)' : ''}`;
    this.item.tooltip = `SparkCheck checks against Spark ${spark.version}, ${ORIGINS[spark.origin]}. Click to change it.`;
    this.item.show();
  }
}

/** Writes the version where the one in force came from: sparkcheck.json wins over a setting, so a setting would not do. */
export async function selectVersion(server: Server, given?: unknown): Promise<void> {
  const uri = vscode.window.activeTextEditor?.document.uri;
  const version = typeof given === 'string' ? given : await pickVersion(server, uri && server.versionFor(uri));
  if (version === undefined) return;
  const edit = uri && (await server.ask('sparkcheck/versionEdit', { uri: uri.toString(), version }));
  if (edit) await applyAndSave(await server.client.protocol2CodeConverter.asWorkspaceEdit(edit));
  else await writeSetting(uri, version);
}

async function pickVersion(server: Server, current: VersionInForce | undefined): Promise<string | undefined> {
  const items = (await server.ask('sparkcheck/versions', {})).map((label) => ({
    label,
    description: label === current?.version ? ORIGINS[current.origin] : undefined,
  }));
  return (await vscode.window.showQuickPick(items, { placeHolder: 'The Spark version that the jobs run on' }))?.label;
}

/** A file that held unsaved edits is left for the user to save. */
async function applyAndSave(edit: vscode.WorkspaceEdit): Promise<void> {
  const documents = await Promise.all(edit.entries().map(async ([uri]) => vscode.workspace.openTextDocument(uri)));
  const clean = documents.filter((document) => !document.isDirty);
  await vscode.workspace.applyEdit(edit);
  for (const document of clean) await document.save();
}

async function writeSetting(uri: vscode.Uri | undefined, version: string): Promise<void> {
  const { Global, Workspace, WorkspaceFolder } = vscode.ConfigurationTarget;
  const settings = vscode.workspace.getConfiguration('sparkcheck', uri);
  const setInFolder = settings.inspect('sparkVersion')?.workspaceFolderValue !== undefined;
  const target = setInFolder ? WorkspaceFolder : vscode.workspace.workspaceFolders ? Workspace : Global;
  await settings.update('sparkVersion', version, target);
}
