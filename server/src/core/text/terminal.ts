// Laying text out for a terminal.

/** `style` is the parameters of an ANSI graphics code, such as `1;31`. */
export function painted(style: string, text: string): string {
  return `\x1b[${style}m${text}\x1b[0m`;
}

/** A line for each row, with the cells padded to stand in columns. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(width(column)))
      .join('  ')
      .trimEnd(),
  );
}
