import type { CheckedJob } from '../../features/analysis';
import { capacityOf } from '../../memory/capacity';
import { ceilingOf, exceeded, fitOf, type Fit } from '../../memory/fit';
import { remainder, type Packing, type Resource, type Resources } from '../../memory/packing';
import { ROLE_NAMES, type Request } from '../../memory/requests';
import { fitFacts, resourcesText } from '../account/facts';
import { briefSize, capitalised, counted, joined } from '../figures';
import { boxLabel, element, rect, text, WIDTH, widthOf, type Box, type Sheet } from './sheet';

/** Nodes that hold the same. */
interface Row {
  readonly nodes: number;
  readonly executors: number;
  readonly packing: Packing;
  readonly companion?: Request;
}

interface Run {
  readonly kind: 'executor' | 'companion' | 'free' | 'waste' | 'excess';
  readonly count: number;
  readonly each: Resources;
  readonly name: string;
}

/** Past these counts, nodes that are alike share a row and containers share a block. */
const MOST_ROWS = 4;
const MOST_BLOCKS = 48;

export function drawNodes(sheet: Sheet, job: CheckedJob): void {
  const fit = fitOf(job);
  if (!fit) {
    if (job.config.manager === 'local' || job.options.cluster) return;
    sheet.heading('On the nodes');
    sheet.paragraph('Describe the nodes under "cluster" in sparkcheck.json to see how the executors pack.', 'muted');
    return;
  }
  sheet.heading('On the nodes', joined(' × ', fit.nodes !== undefined && String(fit.nodes), resourcesText(fit.node)));
  const runs = fit.perNode.count === 0 ? drawExcess(sheet, job, fit) : drawRows(sheet, job, fit);
  drawKey(sheet, runs);
  sheet.facts(fitFacts(job));
}

function drawRows(sheet: Sheet, job: CheckedJob, fit: Fit): Run[] {
  let first = 1;
  return rowsOf(fit, capacityOf(job).executors?.most).flatMap((row) => {
    const last = first + row.nodes - 1;
    const name = fit.nodes === undefined ? 'Each node' : last === first ? `Node ${first}` : `Nodes ${first} to ${last}`;
    first = last + 1;
    const runs = runsOf(fit, row);
    const stranded = resourcesText(row.packing.stranded);
    sheet.y += 19;
    sheet.add(text(0, sheet.y, 'small strong', name));
    sheet.add(
      text(
        WIDTH,
        sheet.y,
        'small muted end',
        joined(' · ', counted(row.executors, 'executor'), stranded && `${stranded} stranded`),
      ),
    );
    drawStrip(sheet, runs, 'memory', fit.node.memoryMiB);
    drawStrip(sheet, runs, 'cores', fit.node.cores);
    return runs;
  });
}

/** Spreads the executors evenly. A scheduler may place them otherwise, but no more fit. */
function rowsOf({ nodes, perNode, besideCompanion, companion, executors: room }: Fit, wanted = Infinity): Row[] {
  if (nodes === undefined) return [{ nodes: 1, executors: perNode.count, packing: perNode }];
  const packing = besideCompanion ?? perNode;
  const total = Math.min(wanted, room ?? nodes * perNode.count);
  const others = nodes - 1;
  const onFirst = Math.max(Math.min(packing.count, Math.ceil(total / nodes)), total - others * perNode.count);
  const [each, withOneMore] = others ? [Math.floor((total - onFirst) / others), (total - onFirst) % others] : [0, 0];
  const rows: Row[] = [
    { nodes: 1, executors: onFirst, packing, companion: besideCompanion && companion },
    { nodes: withOneMore, executors: each + 1, packing: perNode },
    { nodes: others - withOneMore, executors: each, packing: perNode },
  ].filter((row) => row.nodes > 0);
  return nodes > MOST_ROWS ? rows : rows.flatMap((row) => Array<Row>(row.nodes).fill({ ...row, nodes: 1 }));
}

function runsOf({ node, executor }: Fit, { executors, packing, companion }: Row): Run[] {
  const cores = executor.wholeWorker ? remainder(node, companion ?? { cores: 0 }).cores : executor.cores;
  const each = { memoryMiB: executor.memoryMiB, cores: executor.cores === undefined ? undefined : cores };
  const runs: Run[] = [
    { kind: 'executor', count: executors, each, name: 'Executor' },
    { kind: 'free', count: packing.count - executors, each, name: 'Free' },
    {
      kind: 'companion',
      count: companion ? 1 : 0,
      each: companion ?? {},
      name: capitalised(ROLE_NAMES[companion?.role ?? 'driver']),
    },
    { kind: 'waste', count: resourcesText(packing.stranded) ? 1 : 0, each: packing.stranded, name: 'Stranded' },
  ];
  return runs.filter(({ count }) => count > 0);
}

function drawStrip(sheet: Sheet, runs: readonly Run[], resource: Resource, offered: number | undefined): void {
  const amountOf = ({ each }: Run): number | undefined => (resource === 'memory' ? each.memoryMiB : each.cores);
  if (offered === undefined || runs.some((run) => amountOf(run) === undefined)) return;
  const [y, height] = resource === 'memory' ? [sheet.y + 6, 28] : [sheet.y + 3, 8];
  const scale = (WIDTH + 1) / offered;
  let x = 0.5;
  for (const run of runs) {
    const amount = amountOf(run) ?? 0;
    const cells = resource === 'cores' && Number.isInteger(amount) && offered <= 2 * MOST_BLOCKS ? amount : 1;
    const blocks = run.count > MOST_BLOCKS ? 1 : run.count * cells;
    const width = (amount * run.count * scale) / blocks;
    const size = resource === 'memory' ? briefSize(amount) : counted(amount, 'core');
    const labels =
      blocks < run.count
        ? [`${run.count} × ${size}`]
        : [`${run.name} ${size}`, run.kind === 'companion' ? initial(run) : size];
    for (let block = 0; amount > 0 && block < blocks; block++, x += width) {
      const box = { x, y, width: width - 2, height };
      sheet.add(
        rect(box, `part ${run.kind}`, `${run.name}: ${size}`),
        resource === 'memory' ? runLabel(run, box, labels) : '',
      );
    }
  }
  sheet.y = y + height;
}

function initial({ kind, name }: Run): string {
  return kind === 'companion' ? name.charAt(0) : '';
}

function runLabel({ kind }: Run, box: Box, labels: readonly string[]): string {
  if (kind !== 'waste') return boxLabel(box, kind === 'free' ? 'muted' : 'ink strong', labels);
  // Hatching would run through the letters, so they get a plate.
  const label = labels.find((each) => widthOf(each) + 16 <= box.width);
  if (!label) return '';
  const plate = {
    x: box.x + (box.width - widthOf(label)) / 2 - 3,
    y: box.y + 6,
    width: widthOf(label) + 6,
    height: 16,
  };
  return rect(plate, 'plate') + boxLabel(plate, '', [label]);
}

/** One executor against the limit that it breaks. */
function drawExcess(sheet: Sheet, job: CheckedJob, { executor }: Fit): Run[] {
  const resource = exceeded(job, executor) ?? 'memory';
  const ceiling = ceilingOf(job, resource);
  const asked = resource === 'memory' ? executor.askedMiB : executor.cores;
  if (!ceiling || !asked || asked <= ceiling.amount) return [];
  const show = (amount: number): string => (resource === 'memory' ? briefSize(amount) : counted(amount, 'core'));
  const edge = Math.min(Math.max((WIDTH * ceiling.amount) / asked, 4), WIDTH - 8);
  const within = { x: 0.5, y: sheet.y + 26, width: edge - 2, height: 28 };
  const over = { ...within, x: edge + 2, width: WIDTH - edge - 2.5 };
  const limit = `${ceiling.setBy === 'node' ? 'A node' : "YARN's maximum"}: ${show(ceiling.amount)}`;
  const isLeft = edge < WIDTH / 2;
  sheet.add(rect(within, 'part executor'), boxLabel(within, 'ink strong', [`Executor ${show(asked)}`]));
  sheet.add(rect(over, 'part excess'), boxLabel(over, 'ink strong', [`${show(asked - ceiling.amount)} too much`, '✕']));
  sheet.add(element('path', { d: `M${edge.toFixed(1)} ${within.y - 18}v52`, class: 'limit' }));
  sheet.add(text(edge + (isLeft ? 6 : -6), within.y - 7, isLeft ? 'small strong' : 'small strong end', limit));
  sheet.y = within.y + 34;
  return [];
}

function drawKey(sheet: Sheet, runs: readonly Run[]): void {
  if (runs.length === 0) return;
  const y = (sheet.y += 24);
  let x = 0.5;
  for (const run of new Map(runs.map((each) => [each.kind, each])).values()) {
    const swatch = { x, y: y - 11, width: 14, height: 14 };
    sheet.add(rect(swatch, `part ${run.kind}`), boxLabel(swatch, 'ink strong', [initial(run)]));
    sheet.add(text(x + 19, y, 'small muted', run.name));
    x += 30 + widthOf(run.name, 'small');
  }
  if (runs.every(({ each }) => each.memoryMiB !== undefined && each.cores !== undefined)) {
    sheet.add(text(WIDTH, y, 'small muted end', 'Thin strip: cores'));
  }
  sheet.y += 8;
}
