// The only door into the core. Each area lists what it offers in its own index.
export * from './features';
export * from './editing';
export * from './sizing';
export * from './triage';
export type { Cluster, Options, Severity } from './config/options';
export type { Files } from './readers/reading';
export type { Job } from './rules/rule';
export { NEWEST, OLDEST, RELEASES, releasesOf, TESTED_VERSIONS } from './spark/versions';
export { applyEdits, insertion, type Edit } from './text/edits';
export { BYTE_ORDER_MARK, Lines } from './text/lines';
export { printable } from './text/printable';
export { inTextOrder, placeId, type Place, type Source } from './text/place';
export { baseName, folderOf, resolvePath } from './text/paths';
export { quoted } from './rules/wording';
export { managerOf } from './config/cluster-manager';
export { MIB } from './spark/values';
export { columns, painted } from './text/terminal';
export { counted } from './sizing/figures';
