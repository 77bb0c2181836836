export interface ToWebview {
  readonly html: string;
  readonly css: string;
}

/** Lines and columns count from 1. */
export type FromWebview =
  | { readonly kind: 'ready' }
  | { readonly kind: 'open'; readonly file: string; readonly line: number; readonly column: number };
