// The one place that imports the bash parser.
export { forEachChild, parse } from 'unbash';
export type * as Bash from 'unbash';
