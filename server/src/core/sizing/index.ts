export { parseClusterSize } from '../memory/quantities';
export { assumptions } from './account/assumptions';
export {
  capacityFacts,
  companionFacts,
  grantText,
  noContainerText,
  overheadFormula,
  usableHeapText,
  type Fact,
} from './account/facts';
export { fitFacts } from './account/fit-facts';
export { accountJson, explainedJobs, type AccountJson } from './account/json';
export { accountLine } from './account/line';
export { barCells, segmentsOf, type Segment, type SegmentId } from './account/segments';
export { accountText } from './account/text';
export { readClusterFile } from './cluster';
export { accountsSvg, PANEL_CSS, panelHtml } from './picture';
export { sizingEdits } from './proposal/edits';
export { proposeSize, type Machines, type Proposal } from './proposal/propose';
export { proposalConf, proposalFlags, proposalJson, proposalText } from './proposal/text';
export { WORKLOAD_NAMES, type Workload } from './proposal/workloads';
