/** Users' text without what would steer a terminal, reorder a line or make XML invalid. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\uFFFE\uFFFF]/gu, (character) =>
    /\s/.test(character) ? ' ' : '\uFFFD',
  );
}
