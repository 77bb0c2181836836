import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The core's folders, lowest first. Each may import only those before it. */
const CORE_LAYERS = [
  'text',
  'spark',
  'readers',
  'config',
  'memory',
  'rules',
  'features',
  'sizing',
  'editing',
  'triage',
];

const NODE = { regex: '^node:', message: 'This code also runs in a browser worker.' };
const LSP = { regex: '^vscode-(language|jsonrpc|uri)', message: 'Only the server and the client speak LSP.' };
const VSCODE = { regex: '^vscode$', message: 'Only the client runs inside VS Code.' };
const PARSERS = { regex: '^(unbash|dot-properties)', message: 'Only the readers know syntax.' };
const CORE_INSIDES = { regex: '/core/(?!index$)', message: 'Import the core through its index.' };
const folders = (names) => ({ regex: `(^|/)\\.\\./(${names.join('|')})(/|$)`, message: 'Data flows one way.' });

const forbid = (files, patterns, ignores = []) => ({
  files,
  ignores,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

export default defineConfig(
  { ignores: ['dist/', 'out/', '.vscode-test/', 'test/fixtures/'] },
  js.configs.recommended,
  { files: ['**/*.mjs', 'test/**', 'scripts/**'], languageOptions: { globals: globals.node } },
  { files: ['**/*.ts'], extends: [typescript.configs.recommended] },
  {
    files: ['server/src/**/*.ts', 'client/src/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { project: './tsconfig.json' } },
    rules: {
      eqeqeq: 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector: "Property[kind='get']",
          message: "Use a class. V8 puts an object literal's getter, and so all that it reaches, in long-lived memory.",
        },
      ],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  // Validators say `return value.reject(…)`, which reports the value and gives nothing.
  { files: ['server/src/workspace/**'], rules: { '@typescript-eslint/no-confusing-void-expression': 'off' } },

  CORE_LAYERS.map((layer, index) =>
    forbid(
      [`server/src/core/${layer}/**`],
      [
        NODE,
        LSP,
        VSCODE,
        folders([...CORE_LAYERS.slice(index + 1), 'workspace', 'lsp', 'cli']),
        ...(layer === 'readers' ? [] : [PARSERS]),
      ],
    ),
  ),
  forbid(['server/src/workspace/**'], [NODE, LSP, VSCODE, CORE_INSIDES, folders(['lsp', 'cli'])]),
  forbid(['server/src/cli/**'], [LSP, VSCODE, CORE_INSIDES, folders(['lsp'])]),
  forbid(['server/src/lsp/**'], [VSCODE, CORE_INSIDES, folders(['cli'])]),
  forbid(
    ['client/src/**'],
    [{ regex: '/server/src/(?!lsp/(protocol|messages)$)', message: 'The client lints nothing itself.' }],
  ),
);
