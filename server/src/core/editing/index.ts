export { completionsAt, type Completion, type Completions } from './completion';
export { hoverAt, type Hover } from './hover';
export { inlayHints, type InlayHint } from './inlay-hints';
export type { Markup } from './markup';
