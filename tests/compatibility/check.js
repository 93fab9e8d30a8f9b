/** `make lint` runs this. It fails if a script or stylesheet needs a newer iOS than we promise. */
// eslint-plugin-compat would miss `AbortSignal.timeout` and the methods of elements.

import { readFileSync } from "node:fs";
import ts from "typescript";
import { scriptFeatures } from "./scripts.js";
import { styleFeatures } from "./styles.js";
import { OLDEST_IOS, isMissing } from "./support.js";

const SAMPLES = ["tests/compatibility/too-new.js", "tests/compatibility/too-new.css"];

const read = (path) => readFileSync(path, "utf8");
const files = (extension) => [
  ...ts.sys.readDirectory(".", [extension], [], ["*/static/**/*"]),
  ...SAMPLES.filter((path) => path.endsWith(extension)),
];

const missing = [
  ...scriptFeatures(files(".js")),
  ...files(".css").flatMap((path) => styleFeatures(read(path)).map((use) => ({ ...use, path }))),
].filter(({ id }) => isMissing(id));

const problems = new Set(
  missing
    .filter(({ path }) => !SAMPLES.includes(path))
    .map(({ id, path, line }) => `${path}:${line}: iOS ${OLDEST_IOS} lacks ${id}`),
);
for (const sample of SAMPLES) {
  const lines = read(sample).trimEnd().split("\n").length;
  for (let at = 2; at <= lines; at += 1) {
    if (!missing.some(({ path, line }) => path === sample && line === at)) {
      problems.add(`${sample}:${at}: the check no longer sees this`);
    }
  }
}
for (const problem of problems) console.error(problem);
process.exitCode = problems.size > 0 ? 1 : 0;
