import type { Cluster } from '../../config/options';
import { YARN_STOCK_STEP_MIB } from '../../memory/packing';
import { positive } from '../../memory/requests';
import { parseBoolean, parseInteger } from '../../spark/values';
import { readHadoopProperties, resolved } from './hadoop-properties';

const NODE = 'yarn.nodemanager.resource.';
const SCHEDULER = 'yarn.scheduler.';
const SIZING_KEY =
  /^yarn\.(?:nodemanager\.resource\.(?:memory-mb|cpu-vcores)|scheduler\.m..imum-allocation-(?:mb|vcores))$/;

/** What YARN hands out, with the defaults of `yarn-default.xml` for what the file leaves unset; or what is wrong. */
export function readYarnSite(text: string): Cluster | string {
  const properties = readHadoopProperties(text);
  if (typeof properties === 'string') return properties;
  // Machines that only submit jobs often get a copy without the sizes. Hadoop's defaults would misdescribe that cluster.
  if (![...properties.values.keys()].some((key) => SIZING_KEY.test(key))) {
    return `The file sets no size, such as ${NODE}memory-mb. Use the copy from the ResourceManager and nodes, or give the sizes.`;
  }

  const faults: string[] = [];
  const read = (key: string, stock: number | undefined): number | undefined => {
    const value = resolved(properties, key);
    if (value === undefined) return properties.includesOthers ? undefined : stock;
    if (value === '-1' && key.startsWith(NODE)) return stock;
    // A system property or a template's placeholder.
    if (/[{%]/.test(value)) return undefined;
    const figure = parseInteger(value);
    if (figure === undefined || figure < 0)
      faults.push(`${key} is not a whole number without a unit, as YARN requires.`);
    return positive(figure);
  };

  const detectsHardware =
    parseBoolean(resolved(properties, `${NODE}detect-hardware-capabilities`) ?? 'false') !== false;
  const isFair = resolved(properties, 'yarn.resourcemanager.scheduler.class')?.endsWith('.FairScheduler');
  const increment = [`yarn.resource-types.memory-mb.increment-allocation`, `${SCHEDULER}increment-allocation-mb`].find(
    (key) => properties.values.has(key),
  );
  const cluster = {
    nodeMemoryMiB: read(`${NODE}memory-mb`, detectsHardware ? undefined : 8192),
    nodeCores: read(`${NODE}cpu-vcores`, detectsHardware ? undefined : 8),
    maxContainerMemoryMiB: read(`${SCHEDULER}maximum-allocation-mb`, 8192),
    maxContainerCores: read(`${SCHEDULER}maximum-allocation-vcores`, 4),
    minContainerMemoryMiB: read(`${SCHEDULER}minimum-allocation-mb`, YARN_STOCK_STEP_MIB),
    containerStepMiB: !isFair ? undefined : increment ? read(increment, undefined) : YARN_STOCK_STEP_MIB,
  };
  return faults.length > 0 ? faults.join(' ') : cluster;
}
