import { baseName, LogTriage, triageReport } from '../core';
import type { ChosenJob } from './jobs';
import type { Diagnosis, Log } from './protocol';

export function triage({ name, text, linesBefore }: Log, chosen: ChosenJob | undefined): Diagnosis {
  const reader = new LogTriage();
  reader.feed(text);
  const causes = reader.finish(chosen?.job);
  const report = triageReport(causes, {
    logLine: (line) => `${name}:${linesBefore + line}`,
    jobPlace: (place) =>
      `${baseName(place.file)}:${(chosen?.check.snapshot.location(place).range.start.line ?? 0) + 1}`,
  });
  return { report, line: causes[0] && linesBefore + causes[0].line - 1 };
}
