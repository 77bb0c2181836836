import type { Place } from '../../../text/place';
import { MAX_VALUE_LENGTH, MAX_WORDS } from '../../limits';
import { PastLimit } from '../budget';
import { Code } from '../code/code';
import type { Bash } from '../code/parser';
import { literal } from '../code/quoting';
import { listOf, scalarOf } from '../expansion/lookup';
import { expandText, expandWords, partsOf, sumAt } from '../expansion/words';
import type { Shell } from '../shell';
import { computed, knownText, provenText, unknown, type Atoms } from '../values/atoms';
import { fieldOf, isSingle, unknownFields } from '../values/fields';
import { entryName, listValue, textValue, type Value } from '../values/variables';

/** Expands the right side now and gives the step that stores it, so that `local x=$x` can come between the two. */
export function prepareAssignment(shell: Shell, code: Code, node: Bash.Assignment): () => void {
  const { name, value, index } = node;
  const place = code.place(node);
  const written = (): Atoms => literal(code, node.pos, node.pos + name.length, 'bare');
  if (value.type === 'ArrayValue') return prepareArray(shell, code, node, value);
  if (index) {
    const [key, atoms] = [index, value].map((word) => expandText(shell, code, partsOf(word)));
    return () => {
      assignElement(shell, name, key ?? [], node.append ? [unknown(`$${name}`, place)] : (atoms ?? []), place);
    };
  }
  const { value: base, attribute } = shell.variables.get(name) ?? {};
  const own = base?.kind === 'text' && !node.append && !attribute ? withoutOwnValue(name, partsOf(value)) : undefined;
  if (own && base?.kind === 'text') {
    const [used, value] = [code.place(own.reference), (): Atoms => base.chain.items()];
    shell.session.observations.note({ kind: 'expansion', name, place: used, value });
  }
  const atoms = expandText(shell, code, own?.rest ?? partsOf(value));
  return () => {
    if (own) shell.variables.assign(name, base);
    assignText(shell, name, atoms, place, own !== undefined || node.append);
    if (shell.exportsAll) shell.export(name, written());
  };
}

/** `X="$X more"` is read as `X+=" more"`, which keeps long option strings linear and lets branches add to them. */
function withoutOwnValue(
  name: string,
  parts: readonly Bash.WordPart[],
): { reference: Bash.WordPart; rest: Bash.WordPart[] } | undefined {
  const [first, ...others] = parts;
  const [reference, ...quoted] = first?.type === 'DoubleQuoted' ? first.parts : [first];
  if (!reference || ![`$${name}`, `\${${name}}`, `\${${name}:-}`].includes(reference.text)) return undefined;
  return {
    reference,
    rest:
      first?.type === 'DoubleQuoted'
        ? [{ ...first, parts: quoted.filter((part) => part !== undefined) as Bash.DoubleQuotedChild[] }, ...others]
        : others,
  };
}

export function assignText(shell: Shell, name: string, atoms: Atoms, place: Place, appends = false): void {
  const { value: before, attribute } = shell.variables.get(name) ?? {};
  const earlier = (): Atoms => (appends ? (scalarOf(shell, name, place) ?? []) : []);
  if (attribute === 'opaque') shell.forget(name, place);
  else if (before?.kind === 'list') assignElement(shell, name, computed('0', place), [...earlier(), ...atoms], place);
  else if (attribute === 'integer') {
    const sum = [...earlier(), ...computed(appends ? '+' : '', place), ...atoms];
    store(shell, name, textValue(sumAt(shell, place).ofText(sum)));
  } else if (appends && before?.kind === 'text') store(shell, name, textValue(atoms, before));
  else store(shell, name, textValue([...earlier(), ...atoms]));
}

export function newTable(shell: Shell): Value & { kind: 'table' } {
  return { kind: 'table', id: shell.session.tableCount++ };
}

function store(shell: Shell, name: string, value: Value): void {
  const isTooLong = value.kind === 'text' && value.length > MAX_VALUE_LENGTH;
  if (isTooLong || ('chain' in value && value.chain.size > MAX_WORDS)) throw new PastLimit('expansion');
  shell.variables.assign(name, value);
}

function prepareArray(shell: Shell, code: Code, node: Bash.Assignment, { elements }: Bash.ArrayValue): () => void {
  const { name } = node;
  const place = code.place(node);
  const doubt = unknownFields(unknown(`$${name}`, place));
  if (elements.some(({ text }) => /^\[[^\]]*\]=/.test(text))) {
    const entries = elements.map((word) => new Code(expandText(shell, code, partsOf(word))));
    return () => {
      const isTable = shell.variables.get(name)?.value?.kind === 'table';
      if (!isTable || !node.append) shell.variables.assign(name, isTable ? newTable(shell) : listValue([doubt]));
      for (const entry of isTable ? entries : []) {
        const end = entry.text.indexOf(']=');
        assignElement(shell, name, entry.slice(1, end), entry.slice(end + 2, entry.text.length), place);
      }
    };
  }
  const before = shell.variables.get(name)?.value;
  const repeatsItself = before?.kind === 'list' && !node.append && elements[0]?.text === `"\${${name}[@]}"`;
  const fields = expandWords(shell, code, elements.slice(repeatsItself ? 1 : 0)).map((field) =>
    // Which files a pattern matches, and how many, is not known.
    field.isPattern && !/^-|=|^local\[/.test(field.atoms[0]?.text ?? '') ? { ...field, mayBeMany: true } : field,
  );
  return () => {
    const base = repeatsItself ? before : shell.variables.get(name)?.value;
    const appends = repeatsItself || node.append;
    if (base?.kind === 'table') store(shell, name, newTable(shell));
    else if (appends && base?.kind === 'list') store(shell, name, { kind: 'list', chain: base.chain.append(fields) });
    // The environment holds no arrays, so one that is first met in `+=` starts empty unless an unread file made it.
    else if (appends && (base || shell.session.sourced.missesAny))
      store(shell, name, listValue([...listOf(shell, name, place), ...fields]));
    else store(shell, name, listValue(fields));
  };
}

function assignElement(shell: Shell, name: string, key: Atoms, atoms: Atoms, place: Place): void {
  const { variables } = shell;
  const value = variables.get(name)?.value;
  if (value?.kind === 'table') {
    const text = provenText(key);
    if (text === undefined) variables.assign(name, newTable(shell));
    else variables.assign(entryName(value, text), textValue(atoms));
    return;
  }
  const fields = value ? listOf(shell, name, place) : [];
  const index = Number(knownText(sumAt(shell, place).ofText(key)));
  const isPlaced = index >= 0 && index <= fields.length && fields.every(isSingle);
  const doubt = unknownFields(unknown(`$${name}`, place));
  variables.assign(name, listValue(isPlaced ? fields.toSpliced(index, 1, fieldOf(atoms, place)) : [doubt]));
}
