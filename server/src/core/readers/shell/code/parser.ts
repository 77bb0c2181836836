// The one place that imports the bash parser.
export { parse } from 'unbash';
export type * as Bash from 'unbash';
