import * as vscode from 'vscode';
import type { Machines } from '../../server/src/lsp/protocol';
import type { Reports } from './reports';
import type { Server } from './server';

const WORKLOADS: { label: string; detail: string; workload: Machines['workload'] }[] = [
  { label: 'ETL', detail: 'Joins, aggregations and shuffles in Scala, Java or SQL', workload: 'etl' },
  { label: 'Cache', detail: 'Keeps data in memory and reads it many times', workload: 'cache' },
  { label: 'PySpark', detail: 'Python workers need memory outside the heap', workload: 'pyspark' },
];

const LAST_MACHINES = 'machines';

/** Writes a proposal into the job at the cursor. It prompts unless it is given the machines. */
export async function sizeJob(
  server: Server,
  reports: Reports,
  memory: vscode.Memento,
  given?: Partial<Machines>,
): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const { nodeMemory, nodeCores, nodes = 1, workload = 'etl' } = given ?? {};
  const complete = nodeMemory !== undefined && nodeCores !== undefined;
  const machines = complete ? { nodeMemory, nodeCores, nodes, workload } : await askForMachines(memory);
  if (!machines) return;

  const job = editor && { uri: editor.document.uri.toString(), line: editor.selection.active.line };
  const sizing = await server.ask('sparkcheck/size', { machines, job });
  if ('problem' in sizing) {
    void vscode.window.showErrorMessage(sizing.problem);
    return;
  }
  const edit = await server.client.protocol2CodeConverter.asWorkspaceEdit(sizing.edit);
  if (!edit || !(await vscode.workspace.applyEdit(edit))) {
    void vscode.window.showInformationMessage(
      'No job here could take the settings. Copy them from the proposal beside the editor.',
    );
  }
  await reports.show('Executor sizing', sizing.arithmetic);
}

async function askForMachines(memory: vscode.Memento): Promise<Machines | undefined> {
  const last = memory.get<Machines>(LAST_MACHINES);
  const nodeMemory = await vscode.window.showInputBox({
    ...step(1),
    prompt: "One machine's memory, such as 128g",
    value: last?.nodeMemory,
    validateInput: (text) => (/^\s*\d/.test(text) ? undefined : 'Give a size, such as 128g.'),
  });
  if (nodeMemory === undefined) return undefined;
  const nodeCores = await askForCount(2, "One machine's cores", last?.nodeCores);
  if (nodeCores === undefined) return undefined;
  const nodes = await askForCount(3, 'The number of machines', last?.nodes);
  if (nodes === undefined) return undefined;
  const picked = await vscode.window.showQuickPick(WORKLOADS, { ...step(4), placeHolder: 'What the job mostly does' });
  if (!picked) return undefined;
  const machines = { nodeMemory: nodeMemory.trim(), nodeCores, nodes, workload: picked.workload };
  await memory.update(LAST_MACHINES, machines);
  return machines;
}

async function askForCount(stepNumber: number, prompt: string, last: number | undefined): Promise<number | undefined> {
  const answer = await vscode.window.showInputBox({
    ...step(stepNumber),
    prompt,
    value: last?.toString(),
    validateInput: (text) => (/^[1-9]\d*$/.test(text.trim()) ? undefined : 'Give a whole number above 0.'),
  });
  return answer === undefined ? undefined : Number(answer);
}

function step(number: number): { title: string; ignoreFocusOut: boolean } {
  return { title: `Size Executors (${number}/4)`, ignoreFocusOut: true };
}
