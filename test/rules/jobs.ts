// Short ways to write the jobs that rule tests need.
export const job = (options: string, application = 'app.jar') => `spark-submit ${options} ${application}`;
export const yarn = (options: string, application?: string) => job(`--master yarn ${options}`, application);
export const conf = (text: string) => ({ text, file: 'spark-defaults.conf' });
export const on = (sparkVersion: string, text: string) => ({ text, options: { sparkVersion } });

export const STANDALONE = '--master spark://master:7077';
export const KUBERNETES = '--master k8s://https://kube:6443 --conf spark.kubernetes.container.image=app';
