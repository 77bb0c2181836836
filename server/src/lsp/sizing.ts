import { parseClusterSize, proposalText, proposeSize, quoted, sizingEdits } from '../core';
import { workspaceEdit } from './edits';
import type { ChosenJob } from './jobs';
import type { Machines, ServerRequests } from './protocol';

export function size(machines: Machines, chosen: ChosenJob | undefined): ServerRequests['sparkcheck/size']['result'] {
  const nodeMemoryMiB = parseClusterSize(machines.nodeMemory);
  if (nodeMemoryMiB === undefined) {
    return { problem: `${quoted(machines.nodeMemory)} is not a size with its unit, such as 128g or 128Gi.` };
  }
  const proposal = proposeSize({ ...machines, nodeMemoryMiB });
  if ('problem' in proposal) return proposal;
  const edits = chosen && sizingEdits(chosen.check.analysis, chosen.job, proposal);
  return { arithmetic: proposalText(proposal), edit: edits && workspaceEdit(edits, chosen.check.snapshot) };
}
