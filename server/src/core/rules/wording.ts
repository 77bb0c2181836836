import type { Setting } from '../readers/reading';

const LONGEST_QUOTE = 60;

/** Users' text inside a message: in quotes, shortened, with characters that can't be seen spelt out. */
export function quoted(text: string): string {
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE - 1)}…` : text;
  const visible = short.replace(
    /[\p{C}\p{Zl}\p{Zp}]|(?! )\p{Zs}/gu,
    (character) => `<U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}>`,
  );
  return `"${visible}"`;
}

/** A setting as its author named it: the flag, key or variable. */
export function nameOf(setting: Setting): string {
  return setting.form === 'flag'
    ? (setting.flag?.name ?? setting.key)
    : setting.form === 'variable'
      ? setting.name.text
      : setting.key;
}
