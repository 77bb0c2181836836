/** Runs mocha's tests, and gives the title of each and, if it failed, why. */
export function collect(mocha) {
  const results = [];
  return new Promise((resolve) => {
    mocha
      .run(() => resolve(results))
      .on('pass', (test) => results.push({ title: test.fullTitle() }))
      .on('fail', (test, error) => results.push({ title: test.fullTitle(), failure: error.stack ?? String(error) }));
  });
}
