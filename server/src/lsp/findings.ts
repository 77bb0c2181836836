import { louder, type Finding } from '../core';
import type { Check, SourceCheck } from './check';

export interface Found {
  readonly finding: Finding;
  /** The check of the document whose job it is about. */
  readonly by: SourceCheck;
}

/** The URIs that a check has findings on. */
export function urisWithFindings({ source, snapshot }: Check): string[] {
  return [...new Set(source?.analysis.findings.map(({ place }) => place.file))].map((file) => snapshot.uriOf(file));
}

/** What all open documents found in one file. Where several found the same, the loudest stands, or else the file's own. */
export function findingsOn(uri: string, checks: ReadonlyMap<string, Check>): Found[] {
  const merged = new Map<string, Found>();
  for (const check of new Set([checks.get(uri), ...checks.values()])) {
    const by = check?.source;
    const file = by && [...by.analysis.texts.keys()].find((read) => by.snapshot.uriOf(read) === uri);
    if (!by || file === undefined) continue;
    for (const finding of by.analysis.findings) {
      if (finding.place.file !== file) continue;
      const id = `${finding.rule} ${finding.place.start} ${finding.place.end}`;
      const earlier = merged.get(id);
      if (!earlier || louder(finding.severity, earlier.finding.severity)) merged.set(id, { finding, by });
    }
  }
  return [...merged.values()];
}
