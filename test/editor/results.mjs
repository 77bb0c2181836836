/** Runs mocha's tests, and reports the title of each and, if it failed, why. */
export function runReporting(mocha, report) {
  return new Promise((resolve) => {
    mocha
      .run(resolve)
      .on('pass', (test) => report({ title: test.fullTitle() }))
      .on('fail', (test, error) => report({ title: test.fullTitle(), failure: error.stack ?? String(error) }));
  });
}
