/** What a made-up key is after: a real key, or something that no key sets. */
export type Intent = { readonly key: string } | { readonly advice: string };

/** Names that look right and are too far from the real one for spelling to find. Matched in lower case, letters only. */
export function intentOf(letters: string): Intent | undefined {
  const key = MEANT.find(([, spellings]) => spellings.includes(letters))?.[0];
  if (key) return { key: `spark.${key}` };
  const variable = DAEMON_VARIABLES.find((name) => name.replace('_', '').toLowerCase() === letters);
  return variable ? { advice: `A standalone cluster takes this from SPARK_${variable} in spark-env.sh.` } : undefined;
}

const DAEMON_VARIABLES = ['MASTER_HOST', 'WORKER_MEMORY', 'WORKER_CORES', 'WORKER_INSTANCES'];

const MEANT: readonly (readonly [key: string, spellings: readonly string[]])[] = [
  ['submit.deployMode', ['deploymode', 'yarndeploymode', 'masterdeploymode', 'driverdeploymode', 'submitmode']],
  [
    'executor.instances',
    ['executornum', 'executornums', 'executorsnum', 'executornumber', 'executorcount', 'numexecutors', 'numexecutor'],
  ],
  ['executor.memory', ['executormem', 'executorheap', 'executorheapsize', 'executormemorysize']],
  ['driver.memory', ['drivermem', 'driverheap', 'driverheapsize', 'drivermemorysize']],
  ['executor.cores', ['executorcpus', 'executorcpu', 'executorvcores', 'executornumcores']],
  ['driver.cores', ['drivercpus', 'drivercpu', 'drivervcores']],
  ['task.cpus', ['taskcores']],
  ['cores.max', ['totalexecutorcores', 'executorcoresmax', 'totalcores']],
  ['executor.memoryOverhead', ['memoryoverhead', 'yarnmemoryoverhead', 'executoroverhead']],
  ['executor.memoryOverheadFactor', ['memoryoverheadfactor']],
  ['driver.memoryOverhead', ['driveroverhead']],
  ['memory.fraction', ['executormemoryfraction', 'drivermemoryfraction']],
  ['memory.storageFraction', ['executorstoragefraction', 'executormemorystoragefraction', 'storagefraction']],
  ['memory.offHeap.enabled', ['offheapenabled', 'executoroffheapenabled', 'executormemoryoffheapenabled']],
  ['memory.offHeap.size', ['offheapsize', 'executoroffheapsize', 'executormemoryoffheapsize']],
  ['driver.maxResultSize', ['maxresultsize', 'executormaxresultsize', 'driverresultsize']],
  ['executor.extraJavaOptions', ['executorjavaoptions', 'executorjavaopts', 'executorextrajavaopts']],
  ['driver.extraJavaOptions', ['driverjavaoptions', 'driverjavaopts', 'driverextrajavaopts']],
  ['executor.extraClassPath', ['executorclasspath']],
  ['driver.extraClassPath', ['driverclasspath']],
  ['kryoserializer.buffer.max', ['kryobuffermax', 'kryoserializermaxbuffer']],
  ['sql.session.timeZone', ['sqltimezone']],
  ['sql.autoBroadcastJoinThreshold', ['sqlautobroadcastthreshold', 'sqlbroadcastjointhreshold']],
  ['eventLog.dir', ['eventlogdirectory', 'eventlogpath']],
  ['history.fs.logDirectory', ['historyfslogdir', 'historylogdirectory']],
  ['local.dir', ['localdirs']],
  ['kubernetes.container.image', ['kubernetesimage']],
  [
    'kubernetes.authenticate.driver.serviceAccountName',
    ['kubernetesserviceaccountname', 'kubernetesdriverserviceaccountname'],
  ],
  ['yarn.maxAppAttempts', ['yarnmaxattempts']],
  ['yarn.queue', ['queue', 'yarnqueuename']],
  ['jars.packages', ['packages']],
  ['submit.pyFiles', ['pyfiles']],
  ['hadoop.hive.metastore.uris', ['sqlhivemetastoreuris']],
];
