export { parseClusterSize } from '../memory/quantities';
export { assumptions } from './account/assumptions';
export { capacityFacts, companionFacts, fitFacts, grantText, usableHeapText, type Fact } from './account/facts';
export { accountJson, explainedJobs, type AccountJson } from './account/json';
export { accountLine } from './account/line';
export { segmentsOf, type Segment, type SegmentId } from './account/segments';
export { accountText } from './account/text';
export { readClusterFile } from './cluster';
