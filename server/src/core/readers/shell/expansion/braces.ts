import type { Bash } from '../code/parser';

/** More words than this from one typed word are taken as unknown, however many there are. */
const MAX_BRACE_WORDS = 64;

/** A part as parsed, or a word of a range such as `{1..3}`, which is written nowhere. */
export type Part = Bash.WordPart | { readonly type: 'Counted'; readonly text: string; pos: number; end: number };

/** The words that `a{b,c}` stands for; nothing if they are too many or too involved. */
export function expandBraces(parts: readonly Bash.WordPart[]): (readonly Part[])[] | undefined {
  if (!parts.some((part) => part.type === 'BraceExpansion')) return [parts];
  if (parts.length > MAX_BRACE_WORDS) return undefined;
  let words: Part[][] = [[]];
  for (const part of parts) {
    const choices = part.type === 'BraceExpansion' ? choicesOf(part) : [part];
    if (!choices || words.length * choices.length > MAX_BRACE_WORDS) return undefined;
    words = words.flatMap((word) => choices.map((choice) => [...word, choice]));
  }
  return words;
}

function choicesOf({ text, pos, end }: Bash.BraceExpansionPart): Part[] | undefined {
  const inside = text.slice(1, -1);
  const range = /^(0|[1-9]\d{0,8})\.\.(0|[1-9]\d{0,8})$/.exec(inside);
  if (range) {
    const [from, to] = [Number(range[1]), Number(range[2])];
    const length = Math.min(Math.abs(to - from) + 1, MAX_BRACE_WORDS + 1);
    return Array.from({ length }, (_, n) => ({
      type: 'Counted',
      text: `${from + n * Math.sign(to - from)}`,
      pos,
      end,
    }));
  }
  if (!inside.includes(',') || /[{}"'$`\\]/.test(inside)) return undefined;
  let start = pos + 1;
  return inside.split(',', MAX_BRACE_WORDS + 1).map((item) => {
    const choice = { type: 'Literal', text: item, value: item, pos: start, end: start + item.length } as const;
    start = choice.end + 1;
    return choice;
  });
}
