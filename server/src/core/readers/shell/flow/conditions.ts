// `[ … ]`, `test` and `[[ … ]]`, decided only from values that are known and assume nothing.
import type { Code } from '../code/code';
import type { Bash } from '../code/parser';
import { matches } from '../expansion/patterns';
import { expandPattern, expandText, partsOf } from '../expansion/words';
import type { Shell } from '../shell';
import { isCertain, provenText, type Atoms } from '../values/atoms';
import { isSingle, textOf, type Field } from '../values/fields';

export function not(verdict: boolean | undefined): boolean | undefined {
  return verdict === undefined ? undefined : !verdict;
}

export function anyHolds(verdicts: readonly (boolean | undefined)[]): boolean | undefined {
  if (verdicts.includes(true)) return true;
  return verdicts.includes(undefined) ? undefined : false;
}

export function testFields(fields: readonly Field[]): boolean | undefined {
  const [first, second, third] = fields;
  if (!fields.every(isSingle) || fields.length > 4) return undefined;
  if (!first || !second) return first ? isFilled(first.atoms) : false;
  if (third && fields.length === 3 && textOf(first) !== '!') return compare(first.atoms, textOf(second), third.atoms);
  if (textOf(first) === '!') return not(testFields(fields.slice(1)));
  return third ? undefined : examine(textOf(first), second.atoms);
}

export function testExpression(shell: Shell, code: Code, node: Bash.TestExpression): boolean | undefined {
  const operand = (word: Bash.Word): Atoms => {
    const atoms = expandText(shell, code, partsOf(word));
    shell.session.observations.use(atoms);
    return atoms;
  };
  const inner = (expression: Bash.TestExpression): boolean | undefined => testExpression(shell, code, expression);
  switch (node.type) {
    case 'TestGroup':
      return inner(node.expression);
    case 'TestNot':
      return node.negations.length % 2 ? not(inner(node.operand)) : inner(node.operand);
    case 'TestLogical': {
      const verdicts = node.operands.map(inner);
      return node.operator === '||' ? anyHolds(verdicts) : not(anyHolds(verdicts.map(not)));
    }
    case 'TestUnary':
      return examine(node.operator, operand(node.operand));
    case 'TestBinary': {
      const left = operand(node.left);
      if (!/^[=!]?=$/.test(node.operator)) return compare(left, node.operator, operand(node.right));
      const verdict = matches(expandPattern(shell, code, node.right), provenText(left));
      return node.operator === '!=' ? not(verdict) : verdict;
    }
  }
}

function isFilled(atoms: Atoms): boolean | undefined {
  if (atoms.some((atom) => isCertain(atom) && !atom.assumesUnset)) return true;
  return atoms.length === 0 ? false : undefined;
}

function examine(operator: string | undefined, atoms: Atoms): boolean | undefined {
  if (operator === '-n') return isFilled(atoms);
  return operator === '-z' ? not(isFilled(atoms)) : undefined;
}

function compare(left: Atoms, operator: string | undefined, right: Atoms): boolean | undefined {
  const [a, b] = [provenText(left), provenText(right)];
  if (a === undefined || b === undefined) return undefined;
  if (operator === '=' || operator === '==') return a === b;
  if (operator === '!=') return a !== b;
  if (![a, b].every((text) => /^-?(?:0|[1-9]\d{0,14})$/.test(text))) return undefined;
  const holding = [
    ['-lt', '-le', '-ne'],
    ['-eq', '-le', '-ge'],
    ['-gt', '-ge', '-ne'],
  ];
  const isNumeric = holding.some((operators) => operators.includes(operator ?? ''));
  return isNumeric ? holding[Math.sign(Number(a) - Number(b)) + 1]?.includes(operator ?? '') : undefined;
}
