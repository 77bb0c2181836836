// Random scripts that are safe to run: they call nothing but builtins and the stub launcher.
import fc from 'fast-check';

const pick = (...choices: string[]) => fc.constantFrom(...choices);
const joined = (part, separator, maxLength) =>
  fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(separator));
const template = (strings: TemplateStringsArray, ...parts) =>
  fc.tuple(...parts).map((values) => strings.map((text, index) => text + (values[index] ?? '')).join(''));

const plain = pick('a', '4g', '--conf', 'k=v', '-Dx', 'b.jar', '/p/q', '12', 'é', 'x,y');
const name = pick('A', 'B', 'C');
const operation = pick('', '', '', ':-d', '-d', ':+e', ':-"f g"', ':-h i', '%g', '##*/', '/a/z', ':1:2', '^^');
const expansion = fc.oneof(
  { arbitrary: template`$${name}`, weight: 2 },
  { arbitrary: template`\${${name}${operation}}`, weight: 3 },
  pick(
    '$1',
    '${2:-j}',
    '$@',
    '$*',
    '$#',
    '${L[@]}',
    '${L[1]}',
    '${#L[@]}',
    '${L[@]:1}',
    '${!P}',
    '${UNSET:-u}',
    '$((N*2+1))',
  ),
);
const word = joined(
  fc.oneof(
    { arbitrary: plain, weight: 3 },
    { arbitrary: expansion, weight: 2 },
    {
      arbitrary: template`"${joined(fc.oneof(plain, expansion, pick(' ', ' --m ', '\\"', "'", '\\$', '\\a')), '', 3)}"`,
      weight: 3,
    },
    pick("'s t'", "'$A\"'", "''", '""', '\\ ', "$'a\\tb'", 'w\\\nx'),
  ),
  '',
  2,
);
const words = joined(word, ' ', 4);
const condition = fc.oneof(
  template`[ "$${name}" = ${plain} ]`,
  template`[[ -n $${name} ]]`,
  template`[[ $${name} == *a* ]]`,
  pick('(( N > 3 ))', '[ -d / ]', '[ -f / ]', 'true', 'false'),
);

const { statement } = fc.letrec((tie) => ({
  simple: fc.oneof(
    template`${name}=${word}`,
    template`${name}+=${word}`,
    template`export ${name}=${word}`,
    name.chain((each) => template`${fc.constant(each)}="$${fc.constant(each)} --${plain} ${plain}"`),
    template`L=(${words})`,
    template`L+=(${words})`,
    template`unset ${name}`,
    template`set -- ${words}`,
    pick('N=$((N+2))', '((N++))', 'shift'),
  ),
  block: joined(tie('statement'), '\n', 2),
  statement: fc.oneof(
    { maxDepth: 2 },
    { arbitrary: tie('simple'), weight: 8 },
    template`if ${condition}; then\n${tie('block')}\nelse\n${tie('block')}\nfi`,
    template`${condition} ${pick('&&', '||')} ${tie('simple')} ${pick('&&', '||')} ${tie('simple')}`,
    template`case $${name} in a*|12)\n${tie('block')};; '') ${tie('simple')};; esac`,
    template`for ${name} in ${words}; do\n${tie('block')}\n${condition} && ${pick('break', 'continue')}\n${tie('simple')}\ndone`,
    template`while read -r _; do\n${tie('block')}\ndone <<< $'1\\n2'`,
    template`(${tie('block')} )`.map((text) => `( ${text.slice(1)}`),
    template`f() { local ${name}=${word}\n${tie('simple')}\n${condition} && return\n${tie('simple')}\n}; f ${words}`,
  ),
}));

const singleQuoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const doubleQuoted = (text) => `"${text.replace(/["$`\\]/g, '\\$&')}"`;
const launch = fc.oneof(
  { arbitrary: template`spark-submit ${words}`, weight: 4 },
  template`g() { spark-submit "$@"; }; g ${words}`,
  template`spark-submit ${words}`.map((code) => `eval ${singleQuoted(code)}`),
  template`spark-submit ${words}`.map((code) => `eval ${doubleQuoted(code)}`),
  template`spark-submit ${joined(fc.oneof(plain, pick("'s t'", '"u v"')), ' ', 4)}`.chain((code) =>
    pick(`bash -c ${doubleQuoted(code)}`, `bash <<END\n${code}\nEND`, `bash <<'END'\n${code}\nEND`),
  ),
);

export const script = template`A=a B="b  4g" C= N=3 P=A L=(l "m n"); set -- p "q r"\n${joined(statement, '\n', 5)}\n${launch}\n`;
