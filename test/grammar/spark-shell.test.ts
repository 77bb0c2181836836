import assert from 'node:assert/strict';
import { textInScope } from './tokenize';

const keysIn = (text) => textInScope('source.shell', text, 'variable.other.key.spark');

const COLOURED = {
  bare: 'spark-submit --conf spark.a.b=1 app.py',
  'after -c': 'spark-submit -c spark.a.b=1 app.py',
  'after several blanks': 'spark-submit --conf \t spark.a.b=1 app.py',
  'in double quotes': 'spark-submit --conf "spark.a.b=$X" app.py',
  'in single quotes': "spark-submit --conf 'spark.a.b=1' app.py",
  'after --conf=': 'spark-submit --conf=spark.a.b=1 app.py',
  'in quotes after --conf=': 'spark-submit --conf="spark.a.b=1" app.py',
  'on a continued line': 'spark-submit \\\n  --conf spark.a.b=1 \\\n  app.py',
  'on a continued line with no indent': 'spark-submit \\\n--conf spark.a.b=1 \\\napp.py',
  'in an array': 'opts=(\n  --conf spark.a.b=1\n)',
  'in an array, after --conf=': 'opts+=(--conf=spark.a.b=1)',
  'in an array of quoted words': 'opts=("--conf" "spark.a.b=1")',
  'in a string of options': 'OPTS="$OPTS --conf spark.a.b=1"',
  'in a command for another shell': 'ssh edge "spark-submit --conf \\"spark.a.b=1\\" app.py"',
  'after an echo that has ended': 'echo starting && spark-submit --conf spark.a.b=1 app.py',
};

const LEFT_ALONE = {
  'a comment': '# spark-submit --conf spark.a.b=1',
  'a trailing comment': 'ls # --conf spark.a.b=1',
  echo: 'echo --conf spark.a.b=1 --conf=spark.c=2',
  'echo with a string': '  echo "try --conf spark.a.b=1"',
  printf: "true; printf '%s' --conf spark.a.b=1",
  'a here-document': 'cat <<EOF\n--conf spark.a.b=1\nEOF',
  'a file name': 'cp spark.conf /etc/spark.conf',
  "another program's --conf": 'tool --conf tool.ini',
};

describe('the grammar injected into shell', () => {
  for (const [name, text] of Object.entries(COLOURED)) {
    it(`colours a key ${name}`, async () => assert.deepEqual(await keysIn(text), ['spark.a.b']));
  }
  for (const [name, text] of Object.entries(LEFT_ALONE)) {
    it(`leaves ${name} alone`, async () => assert.deepEqual(await keysIn(text), []));
  }

  it("keeps the shell's own colours in the value and after it", async () => {
    const text = 'spark-submit --conf "spark.a=$X" --conf=spark.b=$Y app.py # done';
    assert.deepEqual(await textInScope('source.shell', text, 'variable.other.normal'), ['$X', '$Y']);
    assert.deepEqual(await textInScope('source.shell', text, 'comment'), ['# done']);
  });
});
