// `read`, where it takes the whole of an input that is known.
import { Code } from '../code/code';
import { separatorsOf } from '../expansion/lookup';
import { DEFAULT_SEPARATORS, splitFields } from '../expansion/splitting';
import type { Shell } from '../shell';
import { fixedSlot, stretchOf, textOf } from '../values/fields';
import { listValue, textValue } from '../values/variables';
import type { Call } from './call';

/** `read -r -d '' TEXT <<EOF` and `read -ra WORDS <<< "$TEXT"`. False for any other use. */
export function readWholeInput(shell: Shell, { args, input, extent }: Call): boolean {
  const words = args.map((field) => textOf(field) ?? '?');
  const name = words.pop() ?? '';
  const options = words.map((word) => (/^-[rda]+$/.test(word) ? word.slice(1) : word && '?')).join('');
  const [isList, passesLineEnds] = [options.includes('a'), options.includes('d')];
  if (!input || !/^[A-Za-z_]\w*$/.test(name) || options.includes('?') || !(isList || passesLineEnds)) return false;
  if (words.includes('') !== passesLineEnds) return false;

  const code = new Code(input);
  const separators = separatorsOf(shell);
  if (!options.includes('r') && code.text.includes('\\')) return false;
  if (!passesLineEnds && code.text.trimEnd().includes('\n')) return false;
  if (isList) {
    if (separators !== ' ' && separators !== DEFAULT_SEPARATORS) return false;
    const line = passesLineEnds ? input : code.slice(0, code.text.replace(/\n$/, '').length);
    const typed = { commandSlot: fixedSlot(extent), conditional: false };
    shell.variables.assign(name, listValue(splitFields([stretchOf(line, false)], () => separators, typed)));
    return true;
  }
  if (separators !== '' && separators !== DEFAULT_SEPARATORS) return false;
  const end = separators ? code.text.trimEnd().length : code.text.length;
  const start = separators ? code.text.length - code.text.trimStart().length : 0;
  shell.variables.assign(name, textValue(code.slice(start, end)));
  return true;
}
