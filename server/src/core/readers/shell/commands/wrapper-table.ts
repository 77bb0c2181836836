// Commands that run another command, and how to read their own arguments.

export interface Wrapper {
  /** What the command gets: our exported variables and folder, the folder alone, or neither. */
  readonly passes: 'exported' | 'folder' | 'elsewhere';
  /** Options whose value is the next word. */
  readonly valued?: RegExp;
  /** Where those are the rule: the options that have no value. */
  readonly switches?: RegExp;
  /** Words between the options and the command: a duration, host, container or pod. */
  readonly operands?: number;
  /** Options end at the last operand. */
  readonly optionsFirst?: boolean;
  /** The words are joined and given to a shell. */
  readonly joins?: boolean;
  /** Takes `NAME=value` before the command. */
  readonly assigns?: boolean;
  /** The option whose value is `NAME=value`. */
  readonly setsVariable?: RegExp;
  /** The option whose value is shell code. */
  readonly code?: RegExp;
  /** Words of which one must come first, each with what follows it. */
  readonly subcommands?: Readonly<Record<string, Wrapper>>;
  /** Adds words of its own after the command's. */
  readonly addsWords?: boolean;
}

const CONTAINER: Wrapper = {
  passes: 'elsewhere',
  switches:
    /^-[ditTPq]+$|^--(?:rm|detach|interactive|tty|privileged|init|read-only|publish-all|quiet|quiet-pull|build|sig-proxy|no-\w+|service-ports|use-aliases|remove-orphans|oom-kill-disable)$/,
  operands: 1,
  optionsFirst: true,
  setsVariable: /^(?:-e|--env)$/,
};
const COMPOSE: Wrapper = {
  passes: 'elsewhere',
  valued: /^-[fpH]$|^--(?:file|project-name|project-directory|env-file|profile|host|context|ansi|progress)$/,
  subcommands: { exec: CONTAINER, run: CONTAINER },
};
const DOCKER: Wrapper = {
  passes: 'elsewhere',
  valued: /^-[Hcl]$|^--(?:host|context|config|log-level)$/,
  subcommands: { exec: CONTAINER, run: CONTAINER, create: CONTAINER, container: COMPOSE, compose: COMPOSE },
};
const POD: Wrapper = {
  passes: 'elsewhere',
  switches: /^-[itq]+$|^--(?:stdin|tty|quiet|rm|command|attach)$/,
  operands: 1,
  setsVariable: /^--env$/,
};
const KUBECTL: Wrapper = {
  passes: 'elsewhere',
  valued: /^-[ns]$|^--(?:namespace|context|kubeconfig|cluster|user|server|token)$/,
  subcommands: { exec: POD, run: POD, rsh: POD },
};
const PLAIN: Wrapper = { passes: 'exported' };
const AS_USER: Wrapper = { passes: 'folder', valued: /^-[sgG]$/, operands: 1, code: /^-[a-z]*c$|^--command$/ };

const WRAPPERS: Readonly<Record<string, Wrapper>> = {
  exec: { passes: 'exported', valued: /^-a$/ },
  command: PLAIN,
  builtin: PLAIN,
  nohup: PLAIN,
  setsid: PLAIN,
  tini: PLAIN,
  'dumb-init': PLAIN,
  unbuffer: PLAIN,
  time: { passes: 'exported', valued: /^-[fo]$|^--(?:format|output)$/ },
  nice: { passes: 'exported', valued: /^-n$/ },
  ionice: { passes: 'exported', valued: /^-[cn]$/ },
  stdbuf: { passes: 'exported', valued: /^-[ioe]$/ },
  numactl: { passes: 'exported', valued: /^-[CNmip]$/ },
  taskset: { passes: 'exported', operands: 1 },
  timeout: { passes: 'exported', valued: /^-[sk]$|^--(?:signal|kill-after)$/, operands: 1 },
  flock: { passes: 'exported', valued: /^-[wE]$|^--(?:wait|timeout)$/, operands: 1, code: /^-c$|^--command$/ },
  xargs: { passes: 'exported', valued: /^-[IPnLdsaE]$/, addsWords: true },
  env: { passes: 'exported', valued: /^-[uC]$|^--(?:unset|chdir)$/, assigns: true },
  gosu: { passes: 'exported', operands: 1 },
  sudo: { passes: 'folder', valued: /^-[A-Za-z]*[ugCDhpRrTtU]$|^--(?:user|group|chdir)$/, assigns: true },
  su: AS_USER,
  runuser: AS_USER,
  sshpass: { passes: 'exported', valued: /^-[pfdP]$/ },
  ssh: { passes: 'elsewhere', valued: /^-[A-Za-z]*[bcDEeFIiJLlmOopQRSWw]$/, operands: 1, joins: true },
  docker: DOCKER,
  podman: DOCKER,
  nerdctl: DOCKER,
  'docker-compose': COMPOSE,
  'podman-compose': COMPOSE,
  kubectl: KUBECTL,
  oc: KUBECTL,
};

export function wrapperIn(name: string | undefined, table = WRAPPERS): Wrapper | undefined {
  return name !== undefined && Object.hasOwn(table, name) ? table[name] : undefined;
}
