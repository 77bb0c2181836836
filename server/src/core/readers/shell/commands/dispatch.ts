// Deciding what a command is, once its words are expanded.
import { flagNamed } from '../../../spark/flags';
import { baseName } from '../../paths';
import { Code } from '../code/code';
import type { Outcome, Shell } from '../shell';
import { unknown } from '../values/atoms';
import { joinFields, textOf, unknownFields, type Field } from '../values/fields';
import { listValue, textValue, UNSET } from '../values/variables';
import { builtinNamed } from './builtins';
import type { Call, Follower } from './call';
import { fileCommandNamed, findCommand } from './file-commands';
import { noteLaunch, toolOf } from './launchers';
import { callFunction, followEval, followShell, followSource, followText } from './scripts';
import { wrapperIn } from './wrapper-table';
import { unwrap, type Wrapped } from './wrappers';

const SHELL = /^(?:ba|da|k|z)?sh$/;
/** Commands that only talk about their arguments. */
const MENTIONS =
  /echo|print|log|info|warn|err|debug|usage|fail|die|msg|say|grep|alias|^(?:man|pgrep|pkill|ps|aws|gcloud|git)$/i;

/** Whether a command of this name needs its words even if they are plain text that names no launcher. */
export function isFollowed(shell: Shell, name: string): boolean {
  const base = baseName(name);
  return (
    shell.functions.has(name) ||
    Boolean(scriptRunner(base) ?? builtinNamed(base) ?? fileCommandNamed(base) ?? wrapperIn(base))
  );
}

export function dispatch(shell: Shell, call: Call): Outcome {
  const definition = shell.functions.get(textOf(call.name) ?? '');
  if (!definition) return runProgram(shell, call);
  callFunction(shell, definition, listValue(call.args), call.extent, call.input);
  return {};
}

function scriptRunner(name: string): Follower | undefined {
  if (name === 'source' || name === '.') return followSource;
  if (name === 'eval') return followEval;
  return SHELL.test(name) ? followShell : undefined;
}

function nameOf(field: Field): string {
  return baseName(new Code(field.atoms).text);
}

function runProgram(shell: Shell, call: Call): Outcome {
  const tool = toolOf(call.name.atoms);
  if (tool) {
    noteLaunch(shell, tool, call);
    return {};
  }
  const name = nameOf(call.name);
  const wrapper = wrapperIn(name);
  const wrapped = wrapper && unwrap(wrapper, call.args);
  if (wrapped) return shell.session.budget.nested(() => runWrapped(shell, call, name, wrapped));
  const runner = scriptRunner(name);
  if (runner) return runner(shell, call);
  const follower = builtinNamed(name) ?? fileCommandNamed(name);
  if (!follower && !wrapper && !MENTIONS.test(name) && runBehindUnknown(shell, call)) return {};
  // `: "${X:=4g}"` is an assignment, and `set --` only passes words on.
  if (name !== ':' && name !== 'set') for (const { atoms } of call.args) shell.session.observations.use(atoms);
  return follower?.(shell, call) ?? {};
}

function runWrapped(
  shell: Shell,
  call: Call,
  name: string,
  { wrapper, own, command, variables, options }: Wrapped,
): Outcome {
  const { extent, input } = call;
  if (name === 'command' && (options.has('-v') || options.has('-V'))) return findCommand(shell, call);
  const keeps = name === 'sudo' && (options.has('-E') || options.has('--preserve-env'));
  const clears = name === 'env' && (options.has('-i') || options.has('-'));
  const isBuiltin = name === 'command' || name === 'builtin';
  const child = isBuiltin ? shell : shell.child(extent, keeps ? 'exported' : clears ? 'folder' : wrapper.passes);
  const code = [...options].find(([option]) => wrapper.code?.test(option))?.[1];
  if (!isBuiltin) child.wrapper = [...shell.wrapper, call.name, ...own];
  if (name === 'env') child.variables.set(textOf(options.get('-u')) ?? '', { value: UNSET });
  for (const word of variables) {
    const variable = /^\w+/.exec(word.text)?.[0] ?? '';
    if (word.text === variable) child.variables.set(variable, shell.variables.get(variable));
    else child.variables.assign(variable, textValue(word.slice(variable.length + 1, word.text.length)));
    if (word.text !== variable || child.variables.get(variable)?.exported)
      child.export(variable, word.slice(0, variable.length));
  }
  for (const field of own)
    if (field !== code && !variables.some(({ atoms }) => atoms === field.atoms))
      shell.session.observations.use(field.atoms);

  const [first, ...args] = wrapper.addsWords ? withMoreWords(command, options.get('-I')) : command;
  if (name === 'exec' && first) shell.ended = true;
  if (code) return followText(child, code.atoms, input);
  if (!first) return input && (wrapper.joins || wrapper.code || name === 'sudo') ? followText(child, input) : {};
  // `ssh $OPTIONS host "…"`: the word taken for the host may have been options.
  const hostFollows =
    wrapper.joins && own.at(-1)?.mayBeMany && !toolOf(first.atoms) && /\s/.test(new Code(args[0]?.atoms ?? []).text);
  if (wrapper.joins) return followText(child, joinFields(hostFollows ? args : command), input);
  return runProgram(child, { name: first, args, extent, input });
}

/** `xargs` adds words, or puts one wherever the mark given with `-I` stands. */
function withMoreWords(command: readonly Field[], mark: Field | undefined): readonly Field[] {
  const place = command.at(-1)?.commandSlot.place;
  if (!place) return command;
  const marked = (field: Field): Field => {
    const word = new Code(field.atoms);
    const parts = word.text.split(textOf(mark) || '{}');
    let start = 0;
    const atoms = parts.flatMap((part, index) => {
      const kept = word.slice(start, start + part.length);
      start += part.length + (textOf(mark) || '{}').length;
      return index > 0 ? [unknown('{}', field.commandSlot.place), ...kept] : kept;
    });
    return { ...field, atoms };
  };
  return [...command.map(marked), ...(mark ? [] : [unknownFields(unknown('…', place))])];
}

/**
 * An unknown command, such as `retry 3` or `$DOCKER exec box`, is taken to run a launcher among its words
 * if a Spark option or an application follows it.
 */
function runBehindUnknown(shell: Shell, call: Call): boolean {
  const { args } = call;
  const isEmptyPrefix = call.name.conditional || call.name.atoms.every((atom) => atom.kind === 'unknown');
  const start = args.findIndex((field, index) => {
    const following = new Code(args[index + 1]?.atoms ?? []).text;
    if (!toolOf(field.atoms)) return SHELL.test(nameOf(field)) && /^-[a-z]*c$/.test(following);
    const isOption = following.startsWith('--') && flagNamed(following.replace(/=[^]*/, '')) !== undefined;
    const isUnknown = isEmptyPrefix && following.startsWith('\uE000');
    return (isOption && !/^--(?:version|verbose|help)/.test(following)) || isUnknown || /\.(?:jar|py)$/.test(following);
  });
  const name = args[start];
  if (!name) return false;
  const child = shell.child(call.extent, 'elsewhere');
  child.wrapper = [...shell.wrapper, call.name, ...args.slice(0, start)];
  runProgram(child, { ...call, name, args: args.slice(start + 1) });
  return true;
}
