import { MIB, unitBytes } from '../spark/values';

/**
 * A node's or container's size in whole MiB. `100g`, `100GB` and `100Gi` are all 100 GiB, as in Spark. The unit is
 * required: a bare number is MiB to YARN and bytes to Kubernetes.
 */
export function parseClusterSize(text: string): number | undefined {
  const match = /^(\d+(?:\.\d+)?) ?(b|[kmgtp]i?b?)$/i.exec(text.trim());
  const mib = match ? Math.floor((Number(match[1]) * unitBytes(match[2] ?? '')) / MIB) : 0;
  return mib >= 1 && Number.isSafeInteger(mib) ? mib : undefined;
}

/** Kubernetes' CPU quantity, such as `2`, `0.5` or `500m`, in cores. */
export function parseCpuQuantity(text: string): number | undefined {
  const match = /^(\d+(?:\.\d*)?|\.\d+)(m?)$/.exec(text.trim());
  const cores = match ? Number(match[1]) / (match[2] ? 1000 : 1) : NaN;
  return Number.isFinite(cores) ? cores : undefined;
}
