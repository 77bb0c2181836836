import type { Release } from '../../../server/src/core/spark/versions';
import type { Random } from './random';

type Manager = 'yarn' | 'kubernetes' | 'standalone' | 'local';

/** What a job means to do, before it is written down. It says nothing of what Spark will make of it. */
export interface Plan {
  readonly release: Release;
  readonly manager: Manager;
  readonly cluster: boolean;
  readonly command: 'spark-submit' | 'spark-shell' | 'pyspark' | 'spark-sql';
  /** Keys drop the `spark.` prefix. */
  readonly settings: Map<string, string>;
  /** Second values for keys, written somewhere else. Spark decides which wins. */
  readonly rivals: [key: string, value: string][];
  /** Each is a flag with its value. */
  readonly options: string[][];
  /** The application and its arguments. */
  tail: string[];
  readonly defaultsLines: string[];
  readonly env: Record<string, string>;
}

// Names under .invalid never resolve. The oracle swaps in a master of its own and blocks the network besides.
const MASTERS: Record<Manager, string> = {
  yarn: 'yarn',
  kubernetes: 'k8s://https://api.invalid:6443 k8s://api.invalid:443',
  standalone: 'spark://master.invalid:7077 spark://a.invalid:7077,b.invalid:7077',
  local: 'local local[2] local[4] local[8] local[*] local[4,2]',
};

/** A job that is meant to start, although an odd spelling or a rival may stop it. */
export function healthyPlan(release: Release, random: Random): Plan {
  const manager = random.word(
    'yarn yarn yarn yarn kubernetes kubernetes kubernetes standalone standalone local',
  ) as Manager;
  const command = (
    random.percent(85) ? 'spark-submit' : random.word('spark-shell pyspark spark-sql')
  ) as Plan['command'];
  const cluster = command === 'spark-submit' && manager !== 'local' && random.percent(55);
  const plan: Plan = {
    release,
    manager,
    cluster,
    command,
    settings: new Map(),
    rivals: [],
    options: [],
    tail: [],
    defaultsLines: [],
    env: {},
  };
  if (manager !== 'local' || random.percent(70)) plan.settings.set('master', random.word(MASTERS[manager]));
  if (cluster || random.percent(40)) plan.settings.set('submit.deployMode', cluster ? 'cluster' : 'client');
  if (manager === 'kubernetes') plan.settings.set('kubernetes.container.image', 'spark:test');
  addApplication(plan, random);
  return plan;
}

function addApplication(plan: Plan, random: Random): void {
  if (plan.command === 'spark-sql' && random.percent(50)) plan.options.push(['-e', 'select 1']);
  if (plan.command === 'spark-shell' && random.percent(30)) plan.options.push(['-i', 'init.scala']);
  if (plan.command !== 'spark-submit') return;

  const file =
    plan.manager === 'standalone' && plan.cluster ? 'app.jar' : random.word('app.jar app.jar app.py app.py app.R');
  if (file === 'app.jar') plan.options.push(['--class', 'com.example.Main']);
  if (file === 'app.jar' && random.percent(5)) plan.options.push(['--py-files', 'app.py']);
  const inPod = plan.manager === 'kubernetes' && plan.cluster;
  const uploaded = inPod && random.percent(15);
  if (uploaded || (inPod && plan.options.length > 1)) plan.settings.set('kubernetes.file.upload.path', 'uploads');
  plan.tail = [inPod && !uploaded ? `local:///opt/${file}` : file];
  if (random.percent(15)) {
    plan.tail.push(
      ...random.pick(['--date', '2024-01-31'], ['--executor-memory', '1.5g'], ['--conf', 'spark.executor.memory=9g']),
    );
  }
}
