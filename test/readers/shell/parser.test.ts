// What the reader relies on in its parser. Run these when upgrading it.
import assert from 'node:assert/strict';
import { parse } from '../../../server/src/core/readers/shell/code/parser';

const argumentsOf = (text) => parse(text).commands[0].command.args;

describe('shell parser', () => {
  it('counts offsets in UTF-16 units', () => assert.equal(argumentsOf('a 🙂 b')[1].pos, 5));

  it('counts a glued continuation as part of the word', () =>
    assert.equal(argumentsOf('a 8g\\\n b')[0].text, '8g\\\n'));

  it('ends a command at a space after a backslash, or at a comment line', () => {
    assert.equal(parse('a \\ \n b').commands.length, 2);
    assert.equal(parse('a \\\n # note \\\n b').commands.length, 2);
  });

  it('gives plain words no parts, and takes the mask for plain text', () => {
    assert.equal(argumentsOf('a b\uE000\\ c')[0].parts, undefined);
  });

  it('marks backticks whose offsets start again', () => {
    assert.equal(argumentsOf('a `b \\$c`')[0].parts[0].script.source, 'b $c');
    assert.equal(argumentsOf('a `b`')[0].parts[0].script.commands[0].pos, 3);
  });

  it('gives assignments as arguments only to declarations', () => {
    assert.deepEqual(
      ['export A=1', 'env A=1'].map((text) => argumentsOf(text)[0].type),
      ['Assignment', 'Word'],
    );
  });

  it('words its errors as the reader expects', () => {
    assert.match(parse('a "b').errors[0].message, /^unterminated .* quote$/);
    assert.match(parse('{ '.repeat(1000)).errors[0].message, /nesting depth/);
  });
});
