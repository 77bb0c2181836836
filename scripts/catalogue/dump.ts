import type { KeyFacts } from '../../server/src/core/spark/catalogue';
import type { FactName, Facts } from '../../server/src/core/spark/catalogue-line';

/** A declared key, with its type and unit still under Spark's own names. */
interface Entry extends Omit<KeyFacts, 'key' | 'type'> {
  readonly type?: string;
  readonly unit?: string;
  readonly alternatives?: readonly string[];
}

/** What Catalogue.java prints for one Spark. */
export interface Dump {
  readonly sparkVersion: string;
  readonly entries: Readonly<Record<string, Entry>>;
  readonly renamed: Readonly<Record<string, { to: string; since: string; valueTranslated?: boolean }>>;
  readonly deprecated: Readonly<Record<string, { since: string }>>;
  readonly removedSql?: Readonly<Record<string, { since: string; onlyAcceptedValue: string }>>;
  readonly undeclaredLiterals: readonly string[];
}

/** From the names of Spark's ByteUnit and Java's TimeUnit to the suffixes that users write. */
const SUFFIXES = new Map(
  Object.entries({
    BYTE: 'b',
    KiB: 'k',
    MiB: 'm',
    GiB: 'g',
    NANOSECONDS: 'ns',
    MICROSECONDS: 'us',
    MILLISECONDS: 'ms',
    SECONDS: 's',
    MINUTES: 'min',
    HOURS: 'h',
    DAYS: 'd',
  }),
);

type FactValues = Partial<Record<FactName, string | readonly string[] | boolean>>;

/** The facts of one release, by key. */
export function factsOfDump(dump: Dump): Map<string, Facts> {
  const byKey = new Map<string, Facts>();
  const add = (key: string, values: FactValues): void => {
    const facts: Facts = byKey.get(key) ?? new Map();
    for (const [name, value] of Object.entries(values)) {
      if (value === undefined || value === false) continue;
      facts.set(name as FactName, value === true ? [] : [value].flat());
    }
    byKey.set(key, facts);
  };

  for (const [key, entry] of Object.entries(dump.entries)) add(key, declaredFacts(entry));
  for (const [key, oldNames] of oldNamesByKey(dump)) {
    add(key, { oldName: oldNames });
    for (const oldName of oldNames) {
      const renamed = dump.renamed[oldName];
      add(oldName, { newName: key, renamed: renamed?.since, valueTranslated: renamed?.valueTranslated });
    }
  }
  // Spark warns of every renamed key, also of one that nothing reads any more.
  for (const [key, { since }] of Object.entries(dump.renamed)) {
    if (!byKey.get(key)?.has('newName')) add(key, { deprecated: since });
  }
  for (const [key, { since }] of Object.entries(dump.deprecated)) add(key, { deprecated: since });
  for (const [key, { since, onlyAcceptedValue }] of Object.entries(dump.removedSql ?? {})) {
    add(key, { removed: since, onlyAccepted: onlyAcceptedValue });
  }
  // A literal that ends in a separator is the start of a family of keys, not a key.
  for (const key of dump.undeclaredLiterals) if (!/[._-]$/.test(key)) add(key, { literal: true });
  return byKey;
}

function declaredFacts(entry: Entry): FactValues {
  const unit = entry.unit === undefined ? undefined : SUFFIXES.get(entry.unit);
  if (entry.unit !== undefined && unit === undefined) throw new Error(`Spark has a new unit, ${entry.unit}.`);
  return {
    // The few keys that turn down every sample all check free text, such as a time zone.
    type: entry.type === 'bytes' ? 'size' : (entry.type ?? 'string'),
    unit,
    default: entry.default,
    allowed: entry.allowed,
    anyCase: entry.anyCase,
    rejects: entry.rejects,
    fallsBackTo: entry.fallsBackTo,
    internal: entry.internal,
    staticSql: entry.staticSql,
    since: entry.since,
  };
}

/**
 * ConfigEntry.readString tries the key and then its alternatives, and SparkConf.getDeprecatedConfig tries the renamed
 * names of each. That lookup does not recurse, so the old name of an old name is no longer read.
 */
function oldNamesByKey(dump: Dump): Map<string, string[]> {
  const renames = Object.entries(dump.renamed);
  const renamedTo = (key: string): string[] => renames.filter(([, { to }]) => to === key).map(([oldName]) => oldName);
  const currentKeys = new Set([
    ...Object.keys(dump.entries),
    ...renames.map(([, { to }]) => to).filter((key) => !(key in dump.renamed)),
  ]);
  const byKey = new Map<string, string[]>();
  for (const key of currentKeys) {
    const alternatives = dump.entries[key]?.alternatives ?? [];
    const oldNames = new Set([...renamedTo(key), ...alternatives.flatMap((name) => [name, ...renamedTo(name)])]);
    if (oldNames.size > 0) byKey.set(key, [...oldNames]);
  }
  return byKey;
}
