import { baseName } from '../../text/paths';
import { withoutTemplateEnding } from '../template-names';

export function isDefaultsName(path: string): boolean {
  return /^spark[-_]default(?:s.*)?\.conf$/i.test(withoutTemplateEnding(baseName(path)));
}
