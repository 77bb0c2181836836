// Workflow commands, which GitHub Actions turns into annotations.
import { printable, type Finding } from '../../core';
import type { Results } from '../results';

const LEVELS = { error: 'error', warning: 'warning', info: 'notice', hint: 'notice' };

export function githubReport(results: Results): string {
  return results.findings.map((finding) => `${annotation(finding, results)}\n`).join('');
}

function annotation({ rule, severity, message, place, related }: Finding, results: Results): string {
  const { names } = results;
  const { line, column, endLine, endColumn } = results.range(place);
  const properties = {
    file: names.fromWorkingFolder(place.file) ?? place.file,
    line,
    endLine,
    // GitHub takes columns only within one line.
    ...(line === endLine && { col: column, endColumn }),
    title: `SparkCheck (${rule})`,
  };
  const notes = related.map(
    (note) => `${names.shown(note.place.file)}:${results.range(note.place).line}: ${note.message}`,
  );
  const written = Object.entries(properties).map(([name, value]) => `${name}=${escaped(`${value}`, /[%\r\n:,]/g)}`);
  return `::${LEVELS[severity]} ${written.join(',')}::${escaped([message, ...notes].join('\n'), /[%\r\n]/g)}`;
}

function escaped(text: string, special: RegExp): string {
  return printable(text.replace(special, (character) => encodeURIComponent(character)));
}
