// Reading a wrapper's arguments to find the command behind it.
import { Code } from '../code/code';
import { textOf, type Field } from '../values/fields';
import { wrapperIn, type Wrapper } from './wrapper-table';

export interface Wrapped {
  readonly wrapper: Wrapper;
  /** The wrapper's own words. */
  readonly own: readonly Field[];
  readonly command: readonly Field[];
  /** Words of the form `NAME=value`. */
  readonly variables: readonly Code[];
  /** Its options by name, each with its value if it has one. */
  readonly options: ReadonlyMap<string, Field | undefined>;
}

/** Nothing if this use of the wrapper runs no command, as in `docker logs`. */
export function unwrap(first: Wrapper, args: readonly Field[]): Wrapped | undefined {
  const options = new Map<string, Field | undefined>();
  const variables: Code[] = [];
  let wrapper = first;
  let operands = wrapper.operands ?? 0;
  let next = 0;
  for (let field; (field = args[next]); next++) {
    if (wrapper.optionsFirst && operands === 0) break;
    const word = new Code(field.atoms);
    if (word.text === '--') {
      if (operands > 0 && !wrapper.switches) continue;
      next++;
      break;
    }
    if (word.text.startsWith('-')) {
      const equals = word.text.indexOf('=');
      const name = equals < 0 ? word.text : word.text.slice(0, equals);
      const isValued = wrapper.switches
        ? /^(?:--.+|-[a-zA-Z]{1,3})$/.test(name) && !wrapper.switches.test(name)
        : wrapper.valued?.test(name);
      const attached = equals < 0 ? undefined : { ...field, atoms: word.slice(equals + 1) };
      const value = attached ?? (isValued || wrapper.code?.test(name) ? args[++next] : undefined);
      options.set(name, value);
      if (value && wrapper.setsVariable?.test(name)) variables.push(new Code(value.atoms));
    } else if (wrapper.subcommands) {
      const inner = wrapperIn(textOf(field), wrapper.subcommands);
      if (!inner && textOf(field) !== undefined) return undefined;
      wrapper = inner ?? wrapper;
      operands = wrapper.operands ?? 0;
    } else if (wrapper.assigns && /^\w+=/.test(word.text)) variables.push(word);
    else if (operands > 0) operands -= mayBeOptions(field, args[next + 1]) && !options.has('--entrypoint') ? 0 : 1;
    else break;
  }
  if (wrapper.subcommands) return undefined;
  const entrypoint = options.get('--entrypoint');
  const command = entrypoint?.atoms.length ? [entrypoint, ...args.slice(next)] : args.slice(next);
  return { wrapper, own: args.slice(0, next), command, variables, options };
}

/** Unknown words that more options follow are options too, and not the host or image. */
function mayBeOptions(field: Field, next: Field | undefined): boolean {
  return field.mayBeMany && /^-(?!-$)/.test(next?.atoms[0]?.text ?? '');
}
