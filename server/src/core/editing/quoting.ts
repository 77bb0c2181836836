// How hovers show the user's own text, and say where it stands.
import type { Analysis } from '../features/analysis';
import { MASK, maskedText } from '../features/secrets';
import { positionOf } from '../features/positions';
import { maskSecrets } from '../spark/secrets';
import { baseName } from '../text/paths';
import type { Place } from '../text/place';
import type { Piece, Traced } from '../text/traced';
import { code, type Line, type Span } from './markup';

export class Quoter {
  private readonly masked = new Map<string, string>();

  constructor(private readonly analysis: Analysis) {}

  /** A secret is hidden by where it was written, so it stays hidden whichever variable carries it. */
  text(traced: Traced): Span {
    const shown = maskSecrets(traced.pieces.map((piece) => this.pieceText(piece)).join(''));
    return code(shown === traced.text ? shown : shown.replace(/\*+/g, MASK));
  }

  /** "line 4", with the file's name if it is another. */
  where(place: Place): Line {
    const { line } = positionOf(this.analysis, place);
    if (place.file === this.analysis.source.file) return [`line ${line}`];
    return [`line ${line} of `, code(baseName(place.file))];
  }

  private pieceText({ kind, text, place: { file, start, end } }: Piece): string {
    const masked = this.masked.get(file) ?? maskedText(this.analysis, file);
    this.masked.set(file, masked);
    const shown = masked.slice(start, end);
    if (shown === (this.analysis.texts.get(file) ?? '').slice(start, end)) return text;
    return kind === 'verbatim' ? shown : MASK;
  }
}
