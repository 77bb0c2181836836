import type { Config } from './config';

/** Whether spark-submit copies the flag, or the variable behind it, into its key. True when that can't be told. */
export function reachesKey(key: string, config: Pick<Config, 'manager' | 'deployMode' | 'has'>): boolean {
  const { manager, deployMode } = config;
  if (key === 'spark.driver.cores' || key === 'spark.driver.supervise') {
    if (deployMode === 'client') return false;
  }
  if (manager === undefined) return true;
  switch (key) {
    case 'spark.executor.memory':
    case 'spark.driver.cores':
      return manager !== 'local';
    case 'spark.executor.cores':
      return manager !== 'local' && manager !== 'mesos';
    case 'spark.executor.instances':
      return manager === 'yarn' || (manager === 'kubernetes' && config.has('numExecutorsFlagOnKubernetes'));
    case 'spark.cores.max':
      return manager === 'kubernetes'
        ? config.has('totalCoresFlagOnKubernetes')
        : manager !== 'yarn' && manager !== 'local';
    case 'spark.yarn.queue':
      return manager === 'yarn';
    case 'spark.driver.supervise':
      return manager === 'standalone' || manager === 'mesos';
    default:
      return true;
  }
}
