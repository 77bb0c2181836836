import assert from 'node:assert/strict';
import fc from 'fast-check';
import { maskSecrets } from '../../server/src/core/spark/secrets';

describe('maskSecrets', () => {
  // The marks give what must be starred.
  for (const marked of [
    '--conf spark.hadoop.fs.s3a.secret.key=«pl/um+7» \\',
    '--conf "spark.ssl.keyPassword=«plum 7&x»" app.jar',
    "--conf spark.ssl.keyPassword='«$plum 7»' app.jar",
    '--conf spark.ssl.keyPassword = «plum7» app.jar',
    '--conf spark.ssl.keyPassword «plum7» app.jar',
    '# spark.ssl.keyPassword   «plum7»\r\nspark.master yarn',
    'spark.ssl.keyPassword: «plum7»',
    'spark.ssl.keyPassword= «plum7»',
    'echo "spark.ssl.keyPassword «plum7»" >> spark-defaults.conf',
    'fs.azure.account.key.lake.dfs.core.windows.net=«plum7==»',
    '"spark.driver.extraJavaOptions=-Ddb.password=«plum7» -Dapi.token=«kettle9»" app.jar',
    '"-Ddb.password=\\"«plum 7»\\" -Da=b"',
    'jdbc:postgresql://etl:«plum@7»@db:5432/sales',
    'jdbc:mysql://db/sales?user=etl&password=«plum7»&ssl=true',
    'jdbc:oracle:thin:etl/«plum7»@db:1521',
    'app.jar --password «plum7» --db-secret="«kettle 9»" --user etl',
    'app.jar --password \\\n  «plum7»',
    'export AWS_SECRET_ACCESS_KEY=«plum7»; PGPASSWORD=«kettle9» psql',
    'DB_PASS="${1:-«plum7»}" ${API_TOKEN:=«kettle9»}',
    'DB_PASSWORD=«plum\\ 7» run',
    '{"apiKey": "«plum7»", "user": "etl"}',
    'curl -H "Authorization: Bearer «plum7kettle9»"',
    '--conf spark.ssl.keyPassword="$KEY_PASSWORD" --password ${PW} --token {{ token }}',
    'ssh host "PASSWORD=$PW TOKEN=«plum7»" --secret ${A:-${B:-«kettle9»}}',
    'TOKEN=$(cat token.txt) PASSWORD= run $SECRET_KEY now',
    'spark.kubernetes.driver.secretKeyRef.DB_PASSWORD=payroll-db:key',
    'spark.authenticate.secret.file=/run/key spark.x.useToken=true',
    'k8s://https://kube:6443 hdfs://name:8020/a@b PWD=/tmp',
    'spark.ssl.keyPassword is set twice.',
    '--ask-password --verbose',
    'fs.azure.account.key.${ACCOUNT}.blob.core.windows.net=«plum7==» spark.sql.catalog.$NAME.password=«kettle9»',
    '--conf spark.ssl.keyStorePasword=«plum7» --conf spark.db.password.prod=«kettle9» --conf spark.redis.auth=«fig3»',
    'fs.azure.account.key.lake=«plum7» fs.azure.account.oauth2.client.secret.a.dfs.core.chinacloudapi.cn=«kettle9»',
    'spark.kafka.basic.auth.user.info=«etl:plum7»',
    'spark.ssl.keyPassword\u00a0«plum7»',
    'SECRET_NAME=payroll spark.db.password.file=key.txt spark.kubernetes.container.image.pullSecrets=registry',
  ]) {
    it(JSON.stringify(marked), () => {
      const expected = marked.replace(/«(.*?)»/g, (_, secret) => '*'.repeat(secret.length));
      assert.equal(maskSecrets(marked.replace(/[«»]/g, '')), expected);
    });
  }

  it('keeps the length and the lines of any text', () => {
    const part = fc.constantFrom(
      'password',
      '--token',
      'a.secret',
      '=',
      ':',
      '"',
      "'",
      '\\',
      ' ',
      '\n',
      '${',
      '}',
      'x',
    );
    const shape = (text: string) => text.split('\n').map((line) => line.length);
    fc.assert(
      fc.property(fc.array(part, { maxLength: 20 }), (parts) => {
        assert.deepEqual(shape(maskSecrets(parts.join(''))), shape(parts.join('')));
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
