import { randomBytes } from "node:crypto";
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { withPagedFile } from "../../../toolkit/ceremony/paged-file.js";
import { writeProject } from "../../support/circom-project.js";

const fastfile = createRequire(createRequire(import.meta.url).resolve("snarkjs"))("fastfile");

test("snarkjs's file layer reads a paged file whole, across its pages", async () => {
  const bytes = randomBytes(9_000_000);
  const read = await withPagedFile(writeProject({ large: bytes }), async (paged) =>
    (await fastfile.readExisting(paged)).read(bytes.length - 1, 1),
  );
  expect(bytes.subarray(1).equals(read)).toBe(true);
});
