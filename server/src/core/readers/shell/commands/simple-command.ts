import type { Code } from '../code/code';
import type { Bash } from '../code/parser';
import { literal } from '../code/quoting';
import { expandWords } from '../expansion/words';
import type { Outcome, Shell } from '../shell';
import type { Atoms } from '../values/atoms';
import { prepareAssignment } from './assignments';
import { followDeclaration, isDeclaration } from './declarations';
import { dispatch, isFollowed } from './dispatch';
import { followRedirections } from './redirections';

export function followCommand(shell: Shell, code: Code, node: Bash.Command, piped: Atoms | undefined): Outcome {
  const { name, redirects } = node;
  const isPlain = name && redirects.length === 0 && !/[$`\uE000]|spark/.test(code.text.slice(node.pos, node.end));
  if (isPlain && !isDeclaration(name.value) && !isFollowed(shell, name.value)) return {};
  const run = (input: Atoms | undefined): Outcome => runCommand(shell, code, node, input);
  return redirects.length > 0 ? followRedirections(shell, code, redirects, piped, run) : run(piped);
}

function runCommand(shell: Shell, code: Code, node: Bash.Command, input: Atoms | undefined): Outcome {
  const extent = code.place(node);
  if (node.name && isDeclaration(node.name.value)) {
    followDeclaration(shell, code, node.name.value, node, extent);
    return { output: [] };
  }
  const words = node.name ? [node.name, ...node.args.filter((word) => word.type === 'Word')] : [];
  const [name, ...args] = expandWords(shell, code, words, extent);
  const assignments = node.prefix.filter((prefix) => prefix.type === 'Assignment');
  if (!name) {
    for (const assignment of assignments) prepareAssignment(shell, code, assignment)();
    return { output: [], succeeded: /\$\(|`/.test(code.text.slice(node.pos, node.end)) ? undefined : true };
  }
  return shell.restoring(
    assignments.map((assignment) => assignment.name),
    () => {
      for (const assignment of assignments) {
        prepareAssignment(shell, code, assignment)();
        shell.export(assignment.name, literal(code, assignment.pos, assignment.pos + assignment.name.length, 'bare'));
      }
      return dispatch(shell, { name, args, extent, input });
    },
  );
}
