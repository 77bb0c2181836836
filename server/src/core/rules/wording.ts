import type { Setting } from '../readers/reading';
import { maskSecrets } from '../spark/secrets';
import { speltOut } from '../text/printable';

const LONGEST_QUOTE = 60;

/** Users' text inside a message: in quotes, shortened, with characters that can't be seen spelt out. */
export function quoted(text: string): string {
  // Masked first: cut short, a secret may no longer look like one.
  const masked = maskSecrets(text);
  const short = masked.length > LONGEST_QUOTE ? `${masked.slice(0, LONGEST_QUOTE - 1)}…` : masked;
  const visible = short.replace(/[\p{C}\p{Zl}\p{Zp}]|(?! )\p{Zs}/gu, speltOut);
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
