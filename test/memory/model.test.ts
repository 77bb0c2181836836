import assert from 'node:assert/strict';
import { usableBytes } from '../../server/src/core/memory/collector';
import { MIB } from '../../server/src/core/spark/values';
import { analyzeText } from '../analyze';

const memoryOf = (options, setup = {}) => analyzeText(`spark-submit ${options} app.jar`, setup).jobs[0].memory;
const mib = (bytes) => Math.round((bytes / MIB) * 10) / 10;
const conf = (settings) => settings.map((setting) => `--conf spark.${setting}`).join(' ');

describe('the memory model', () => {
  const worked = [
    ['4g', [], [4505, 2277.6, 1138.8, 1518.4]],
    ['8g', ['executor.memoryOverhead=1g'], [9216, 4735.2, 2367.6, 3156.8]],
    [
      '8g',
      ['executor.memoryOverhead=1228', 'memory.fraction=0.7', 'memory.storageFraction=0.3'],
      [9420, 5524.4, 1657.3, 2367.6],
    ],
    [
      '12g',
      ['executor.memoryOverhead=2g', 'memory.fraction=0.7', 'memory.storageFraction=0.4'],
      [14336, 8391.6, 3356.6, 3596.4],
    ],
    ['30g', ['yarn.executor.memoryOverhead=4g', 'submit.deployMode=cluster'], [34816, 18252, 9126, 12168]],
  ];
  for (const [heap, settings, figures] of worked) {
    it(`gives container, unified, storage and user memory for ${heap} ${settings}`, () => {
      const { executor, regions } = memoryOf(`--master yarn --executor-memory ${heap} ${conf(settings)}`);
      assert.deepEqual(
        [executor.containerMiB, ...[regions.unifiedBytes, regions.storageRegionBytes, regions.userBytes].map(mib)],
        figures,
      );
    });
  }

  it('multiplies in doubles before it truncates', () => {
    assert.equal(
      memoryOf(`--master yarn --executor-memory 6000m ${conf(['executor.memoryOverheadFactor=0.29'])}`).executor
        .overheadMiB,
      1739,
    );
  });

  it('gives no container where the manager is unknown, or the overhead may be set unseen', () => {
    for (const options of ['--executor-memory 8g', '--master yarn --executor-memory 8g $MORE']) {
      const { heapMiB, overheadMiB, containerMiB } = memoryOf(options).executor;
      assert.deepEqual([heapMiB, overheadMiB, containerMiB], [8192, undefined, undefined]);
    }
  });

  it("runs a local job's tasks in the driver's heap", () => {
    const { executor, regions } = memoryOf('--master local --executor-memory 8g --driver-memory 4g');
    assert.equal(executor, undefined);
    assert.equal(mib(regions.unifiedBytes), 2277.6);
  });
});

describe('the usable heap', () => {
  const observed = [
    ['G1', false, 1024, 8192],
    ['Parallel', false, 910.5, 7282],
    ['Parallel', true, 981.5, 7851],
    ['Serial', false, 989.9, 7918.9],
    ['ZGC', false, 1024, 8192],
  ];
  for (const [collector, startsFull, ...figures] of observed) {
    it(`is what the JVM reports under ${collector}${startsFull ? ' with -Xms' : ''}`, () => {
      assert.deepEqual(
        [1024, 8192].map((heap) => mib(usableBytes(collector, heap * MIB, startsFull))),
        figures,
      );
    });
  }

  it('follows the collector that the job selects, or else its Java version', () => {
    const collectorOf = (options, setup?) => memoryOf(`--master yarn ${options}`, setup).usableHeap?.collector;
    assert.equal(collectorOf(conf(['executor.extraJavaOptions=-XX:+UseSerialGC'])), 'Serial');
    assert.equal(collectorOf(''), 'G1');
    assert.equal(collectorOf('', { options: { javaVersion: 8 } }), 'Parallel');
    assert.equal(collectorOf(conf(['executor.extraJavaOptions="$GC"'])), undefined);
  });
});
