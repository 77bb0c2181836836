import type { Role } from '../memory/account';
import { ROLE_NAMES } from '../memory/requests';
import { capitalised } from '../sizing/figures';

export function nameOf(role: Role | undefined): string {
  if (!role) return 'the driver or an executor (the log does not say which)';
  return `${role === 'executor' ? 'an' : 'the'} ${ROLE_NAMES[role]}`;
}

export function capitalNameOf(role: Role | undefined): string {
  return capitalised(nameOf(role));
}

export function keyOf(role: Role, name: 'memory' | 'memoryOverhead' | 'extraJavaOptions'): string {
  return `spark.${role === 'am' ? 'yarn.am' : role}.${name}`;
}

/** The role itself or, where it is not known, each that it could be. */
export function candidates(role: Role | undefined): Role[] {
  return role ? [role] : ['executor', 'driver'];
}
