// Rewrites docs/rules/README.md from the rules themselves.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { RULE_FAMILIES } from '../server/src/core/rules';

const sections = RULE_FAMILIES.map(({ title, rules }) => {
  const rows = rules
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map(({ id, severity, summary }) => `| [${id}](${id}.md) | ${severity} | ${summary} |\n`);
  return `## ${title}\n\n| Rule | At most | Finds |\n| --- | --- | --- |\n${rows.join('')}`;
});

const introduction = `# Rules

| Severity | Means |
| --- | --- |
| error | Spark or the shell refuses the job, or it can never be scheduled |
| warning | It runs, but not as written, or at real risk |
| info | Advice |
| hint | A rule that the project has lowered to this. It never fails a run |

A finding is quieter than its rule's severity when it rests on something unknown, such as the Spark version or the
cluster's defaults. [Configuration](../configuration.md) says how to settle those, and how to turn a rule off.
\`sparkcheck rule ID\` prints a rule's page.
`;

writeFileSync(path.join(__dirname, '../docs/rules/README.md'), [introduction, ...sections].join('\n'));
