// The suite writes its own results to a file, failures included.
exports.activate = () => void require(process.env.SPARKCHECK_SUITE).run();
