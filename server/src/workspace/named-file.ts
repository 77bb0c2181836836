import type { Files, Source } from '../core';
import type { JsonValue } from './json-value';

export function readNamedFile(value: JsonValue, files: Files): Source | undefined {
  const file = value.path();
  if (file === undefined) return undefined;
  const text = files.read(file);
  return text === undefined ? value.reject(`names ${file}, which is missing or can't be read.`) : { file, text };
}
