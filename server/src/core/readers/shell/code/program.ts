import type { Source } from '../../../text/place';
import { PastLimit } from '../shell';
import type { Code } from './code';
import { fileCode } from './file-code';
import { parse, type Bash } from './parser';

export interface Program {
  readonly code: Code;
  readonly statements: readonly Bash.Statement[];
  readonly hasErrors: boolean;
}

export function parseFile(source: Source): Program {
  return parseCode(fileCode(source));
}

export function parseCode(code: Code): Program {
  const script = parse(code.text);
  return { code, statements: statementsOf(script), hasErrors: Boolean(script.errors?.length) };
}

export function statementsOf(script: Bash.ParsedScript): readonly Bash.Statement[] {
  if (script.errors?.some(({ message }) => message.includes('nesting depth'))) throw new PastLimit('nesting');
  return script.commands;
}
