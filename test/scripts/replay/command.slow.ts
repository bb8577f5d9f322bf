import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, it } from "vitest";
import { packagePath } from "../../../prover/package-path.js";
import { writeProject } from "../../support/circom-project.js";
import { run } from "../../support/cli.js";

const good = readFileSync(new URL("hands.phhs", import.meta.url), "utf8");
const bad = good.replace("[200, 210, 360, 200]", "[200, 360, 210, 200]");
const folder = dirname(writeProject({ "good.phhs": good, "bad.phhs": bad }));
/** As npm runs it for someone in that folder. */
const replay = (file: string) =>
  run(packagePath(), process.execPath, ["dist/scripts/replay.js", file], { INIT_CWD: folder });

it("counts the hands, and exits non-zero on a mismatch or a missing file", async () => {
  expect(await replay("good.phhs")).toMatchObject({ status: 0, stdout: "4 passed, 0 failed\n" });
  const stdout = expect.stringMatching(/^FAIL bad.phhs \[side-pots\]: .*\n3 passed, 1 failed\n$/);
  expect(await replay("bad.phhs")).toMatchObject({ status: 1, stdout });
  expect(await replay("none.phhs")).toMatchObject({ status: 1, stderr: expect.stringContaining("none.phhs") });
});
