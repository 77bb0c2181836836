import { MessageType, ShowMessageNotification, type Connection, type Diagnostic } from 'vscode-languageserver';
import { URI, Utils } from 'vscode-uri';
import type { Checks } from './checks';
import { findingDiagnostic, obstacles, type Obstacle } from './diagnostics';
import { findingsOn, urisWithFindings } from './findings';

/** Pushes diagnostics to whichever file they lie in, and takes them back when no open document has them any more. */
export class Publisher {
  /** By canonical URI, for files that show at least one. */
  private readonly shown = new Map<string, { spelling: string; json: string }>();
  private announced = new Set<string>();

  constructor(
    private readonly connection: Connection,
    private readonly rulePages: string | undefined,
  ) {}

  /** The documents just checked always get an answer; other files only when theirs has changed. */
  publish({ byUri, documents }: Checks, checked: readonly string[]): void {
    const standing = distinct([...byUri.values()].flatMap(obstacles));
    const targets = new Set([
      ...checked,
      ...this.shown.keys(),
      ...standing.flatMap(({ uri }) => uri ?? []),
      ...[...byUri.values()].flatMap(urisWithFindings),
    ]);
    for (const uri of targets) {
      const diagnostics: Diagnostic[] = [
        ...standing.filter((obstacle) => obstacle.uri === uri).map(({ diagnostic }) => diagnostic),
        ...findingsOn(uri, byUri).map((found) => findingDiagnostic(found, this.rulePages)),
      ];
      const json = JSON.stringify(diagnostics);
      const before = this.shown.get(uri);
      if (json === before?.json && !checked.includes(uri)) continue;
      const document = documents.buffer(uri);
      const spelling = document?.uri ?? before?.spelling ?? uri;
      if (diagnostics.length > 0) this.shown.set(uri, { spelling, json });
      else this.shown.delete(uri);
      void this.connection.sendDiagnostics({ uri: spelling, version: document?.version, diagnostics });
    }
    this.announce(standing, (uri) => documents.buffer(uri) !== undefined);
  }

  /** A squiggle in a closed file goes unseen, so each new problem there is also said once. */
  private announce(standing: readonly Obstacle[], isOpen: (uri: string) => boolean): void {
    const fresh = standing.filter((obstacle) => !this.announced.has(sentence(obstacle)));
    const [first, ...others] = fresh.filter(({ uri }) => uri === undefined || !isOpen(uri));
    this.announced = new Set(standing.map(sentence));
    if (!first) return;
    const message = sentence(first) + (others.length > 0 ? ` (And ${others.length} more.)` : '');
    void this.connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
  }
}

function distinct(all: readonly Obstacle[]): Obstacle[] {
  return [...new Map(all.map((obstacle) => [JSON.stringify(obstacle), obstacle])).values()];
}

function sentence({ uri, diagnostic }: Obstacle): string {
  const where = uri === undefined ? "SparkCheck's settings" : Utils.basename(URI.parse(uri));
  // VS Code turns [text](target) in a message into a link, and the message may quote a file.
  return `${where}: ${diagnostic.message.replaceAll('](', '] (')}`;
}
