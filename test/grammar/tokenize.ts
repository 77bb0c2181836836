import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadWASM, OnigScanner, OnigString } from 'vscode-oniguruma';
import { INITIAL, Registry } from 'vscode-textmate';

const ROOT = join(__dirname, '../..');
const GRAMMARS = {
  'source.spark-conf': 'syntaxes/spark-conf.tmLanguage.json',
  'spark.injection.shell': 'syntaxes/spark-shell.injection.json',
  'source.shell': 'node_modules/tm-grammars/grammars/shellscript.json',
};

const registry = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm'))).then(() => ({
    createOnigScanner: (patterns) => new OnigScanner(patterns),
    createOnigString: (text) => new OnigString(text),
  })),
  loadGrammar: async (scope) => JSON.parse(readFileSync(join(ROOT, GRAMMARS[scope]), 'utf8')),
  getInjections: (scope) => (scope === 'source.shell' ? ['spark.injection.shell'] : []),
});

/** The stretches of the text that VS Code's tokenizer puts in a scope, line by line. */
export async function textInScope(language, text, scope) {
  const grammar = await registry.loadGrammar(language);
  const stretches = [];
  let state = INITIAL;
  for (const line of text.split('\n')) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    let end = -1;
    for (const token of tokens.filter(({ scopes }) => scopes.some((name) => name.startsWith(scope)))) {
      const before = token.startIndex === end ? stretches.pop() : '';
      stretches.push(before + line.slice(token.startIndex, token.endIndex));
      end = token.endIndex;
    }
  }
  return stretches.filter(Boolean);
}
