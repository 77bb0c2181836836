// Commands that run more shell code: functions, `source`, `eval` and other shells.
import type { Place } from '../../../text/place';
import { Code } from '../code/code';
import { parseCode, type Program } from '../code/program';
import { isWorkedOut, pathAtom, pathOf } from '../disk';
import { workingFolder } from '../expansion/lookup';
import { leavableBy } from '../flow/branches';
import type { Definition, Outcome, Shell } from '../shell';
import type { Atoms } from '../values/atoms';
import { joinFields, textOf } from '../values/fields';
import { ARGUMENTS, listValue, textValue, type Value } from '../values/variables';
import type { Call } from './call';

export function callFunction(shell: Shell, { code, node }: Definition, args: Value, place: Place, input?: Atoms): void {
  const { running, observations } = shell.session;
  if (running.has(node)) return;
  observations.reach(node);
  running.add(node);
  const outer = shell.hidden;
  const hidden = (shell.hidden = new Map([[ARGUMENTS, shell.variables.get(ARGUMENTS)]]));
  shell.variables.assign(ARGUMENTS, args);
  const { body } = node;
  const statements: Program['statements'] =
    body.type === 'CompoundList'
      ? body.commands
      : [{ type: 'Statement', pos: node.pos, end: node.end, command: body, background: false }];
  leavableBy(shell, 'return', place, () =>
    shell.session.follow(shell, code, body.type === 'BraceGroup' ? body.body.commands : statements, input),
  );
  for (const [name, binding] of hidden) shell.variables.set(name, binding);
  shell.hidden = outer;
  running.delete(node);
}

/** Follows a file in this shell. One that is already running is not entered again. */
export function followProgram(shell: Shell, program: Program, file: string, place: Place): void {
  const { running } = shell.session;
  if (running.has(program)) return;
  running.add(program);
  shell.variables.assign('BASH_SOURCE', textValue([pathAtom(file, '$BASH_SOURCE', place)]));
  leavableBy(shell, 'return', place, () => shell.session.follow(shell, program.code, program.statements));
  running.delete(program);
}

export function followSource(shell: Shell, { args: [name, ...args], extent }: Call): Outcome {
  const { disk, session } = shell;
  const path = pathOf(name?.atoms ?? [], workingFolder(shell));
  const written = disk.isWritten(path) ? disk.read(path) : undefined;
  const isSaved = disk.isLocal && !disk.isWritten(path) && isWorkedOut(path);
  const program = written ? parseCode(new Code(written.items())) : isSaved ? session.sourced.program(path) : undefined;
  if (!program) session.sourced.missesAny = true;
  if (!program || (written && session.running.has(written))) return {};
  if (written) session.running.add(written);
  shell.restoring(args.length > 0 ? ['BASH_SOURCE', ARGUMENTS] : ['BASH_SOURCE'], () => {
    if (args.length > 0) shell.variables.assign(ARGUMENTS, listValue(args));
    followProgram(shell, program, path, extent);
  });
  if (written) session.running.delete(written);
  return {};
}

export function followText(shell: Shell, atoms: Atoms, input?: Atoms): Outcome {
  const { session } = shell;
  const code = new Code(atoms);
  // Code that evaluates itself is recursion.
  if (session.running.has(code.text)) return {};
  session.running.add(code.text);
  session.budget.spend(code.text.length >> 3);
  const outcome = session.follow(shell, code, parseCode(code).statements, input);
  session.running.delete(code.text);
  return outcome;
}

export function followEval(shell: Shell, { args, input }: Call): Outcome {
  return followText(shell, joinFields(textOf(args[0]) === '--' ? args.slice(1) : args), input);
}

/** `bash -c CODE NAME ARGS…`, or a shell that reads its standard input. */
export function followShell(shell: Shell, { args, extent, input }: Call): Outcome {
  let options = '';
  let next = 0;
  for (let option; /^[-+]/.test((option = textOf(args[next]) ?? '')); next++) {
    if (!option.startsWith('--')) options += option;
    if (/^[-+][a-z]*[oO]$|^--(?:rcfile|init-file)$/.test(option)) next++;
  }
  const operands = args.slice(next);
  const child = shell.child(extent, 'exported');
  if (options.includes('c')) {
    child.variables.assign(ARGUMENTS, listValue(operands.slice(2)));
    if (operands[1]?.mayBeMany) child.variables.assign(ARGUMENTS, listValue(operands.slice(1)));
    followText(child, operands[0]?.atoms ?? [], input);
  } else if (operands[0] && !options.includes('s')) {
    const path = pathOf(operands[0].atoms, workingFolder(shell));
    const script = shell.disk.isWritten(path) ? shell.disk.read(path) : undefined;
    child.variables.assign(ARGUMENTS, listValue(operands.slice(1)));
    if (script) followText(child, script.items());
    for (const { atoms } of script ? [] : operands) shell.session.observations.use(atoms);
  } else if (input) {
    child.variables.assign(ARGUMENTS, listValue(operands));
    followText(child, input);
  }
  return {};
}
