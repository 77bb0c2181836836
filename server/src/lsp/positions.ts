import type { Position, Range, TextEdit } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { BYTE_ORDER_MARK, type Edit, type Place } from '../core';

/** Converts between offsets in a file as saved and positions in the editor, which may not show its byte order mark. */
export class Positions {
  private readonly shown: TextDocument;
  private readonly hiddenLength: number;

  constructor(
    readonly text: string,
    readonly hidesMark: boolean,
  ) {
    this.hiddenLength = hidesMark ? 1 : 0;
    this.shown = TextDocument.create('', '', 0, text.slice(this.hiddenLength));
  }

  offset(position: Position): number {
    return this.shown.offsetAt(position) + this.hiddenLength;
  }

  position(offset: number): Position {
    return this.shown.positionAt(offset - this.hiddenLength);
  }

  range({ start, end }: Place): Range {
    return { start: this.position(start), end: this.position(end) };
  }

  /** No position lies inside a CRLF, so an edit that would split one takes in the other half. */
  textEdit(edit: Edit): TextEdit {
    const before = this.splitsLineEnd(edit.start) ? '\r' : '';
    const after = this.splitsLineEnd(edit.end) ? '\n' : '';
    const text = this.hidesMark && edit.start === 0 ? edit.text.replace(BYTE_ORDER_MARK, '') : edit.text;
    return {
      range: this.range({ ...edit, start: edit.start - before.length, end: edit.end + after.length }),
      newText: before + text + after,
    };
  }

  private splitsLineEnd(offset: number): boolean {
    return this.text[offset - 1] === '\r' && this.text[offset] === '\n';
  }
}
