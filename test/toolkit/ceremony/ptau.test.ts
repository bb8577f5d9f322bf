import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { packagePath } from "../../../prover/package-path.js";
import { listFiles } from "../../../toolkit/build/files.js";
import { findProject } from "../../../toolkit/build/project.js";
import { obtainPtau } from "../../../toolkit/ceremony/ptau.js";
import { PUBLISHED_HASHES, publishedName } from "../../../toolkit/ceremony/published-ptau.js";
import { writeProject } from "../../support/circom-project.js";
import { noOutsideData, outsideData } from "../../support/outside-data.js";
import { makePtau } from "../../support/ptau.js";

const { bytes, hash } = await makePtau(3);
const need = { power: 3, reason: "It needs 2^3" };
const newProject = () => findProject(dirname(writeProject({ "notes.txt": "" })));
const fromFile = (content: Uint8Array | string, ptauHash?: string) =>
  obtainPtau(newProject(), need, { ptau: writeProject({ "own.ptau": content }), ptauHash });
const changed = (original: Buffer, index: number) => original.map((byte, at) => (at === index ? byte ^ 1 : byte));

test("the published hashes and names are those of snarkjs's README", () => {
  const readme = readFileSync(packagePath("node_modules/snarkjs/README.md"), "utf8");
  const rows = [...readme.matchAll(/^\| +(\d+) +\|.*?\[(\S+\.ptau)\].*\| (\w{128}) \|/gm)].map((row) => row.slice(1));
  expect(rows).toHaveLength(21);
  expect(Object.entries(PUBLISHED_HASHES).map(([power, hash]) => [power, publishedName(+power), hash])).toEqual(rows);
});

describe("a ptau on disk", () => {
  test("is refused if unpublished, unless its hash is given", async () => {
    await expect(fromFile(bytes)).rejects.toThrow(/does not have the hash of any published file.*--ptau-hash/);
    await expect(fromFile(bytes, hash)).resolves.toMatchObject({ power: 3, hash });
    await expect(fromFile(bytes, ` 0X${hash.toUpperCase()}\r\n`)).resolves.toMatchObject({ hash });
    await expect(fromFile(changed(bytes, 500), hash)).rejects.toThrow("is another ptau, or is damaged");
    await expect(fromFile(bytes, hash.slice(64))).rejects.toThrow("128 hexadecimal digits");
  });

  test("is named for what is wrong with it", async () => {
    await expect(fromFile("")).rejects.toThrow("is not a ptau file: it is empty");
    await expect(fromFile("\uFEFF\n<!doctype html>")).rejects.toThrow("looks like a web page");
    await expect(fromFile(changed(bytes, 30))).rejects.toThrow("another curve");
    await expect(fromFile((await makePtau(3, [])).bytes)).rejects.toThrow("is not prepared");
    for (const length of [5, 63, 70, 1000, bytes.length - 1]) {
      await expect(fromFile(bytes.subarray(0, length))).rejects.toThrow("is cut short");
    }
    const project = newProject();
    await expect(obtainPtau(project, need, { ptau: project.root })).rejects.toThrow("is not a file");
    await expect(obtainPtau(project, need, { ptau: "absent.ptau" })).rejects.toThrow("absent.ptau does not exist");
    await expect(obtainPtau(project, need, {})).rejects.toThrow("It needs 2^3. Give its path or URL with --ptau.");
  });

  test("is found again by its hash, and checked again", async () => {
    const [project, ptau] = [newProject(), writeProject({ "own.ptau": bytes })];
    await expect(obtainPtau(project, need, { ptauHash: hash })).rejects.toThrow(`with the hash ${hash} is needed`);
    await obtainPtau(project, need, { ptau, ptauHash: hash });
    await expect(obtainPtau(project, need, { ptauHash: hash })).resolves.toMatchObject({ path: ptau });
    writeFileSync(ptau, changed(bytes, 500));
    await expect(obtainPtau(project, need, { ptauHash: hash })).rejects.toThrow("is another ptau, or is damaged");
  });

  test.skipIf(noOutsideData).each([8, 11])(
    "is taken as the published 2^%i, but not with a bit changed",
    async (power) => {
      const ptau = outsideData(join("ptau", publishedName(power)));
      await expect(obtainPtau(newProject(), need, { ptau })).resolves.toMatchObject({ hash: PUBLISHED_HASHES[power] });
      await expect(fromFile(changed(readFileSync(ptau), 5000))).rejects.toThrow(`the hash of ${publishedName(power)}`);
    },
  );
});

describe("a ptau at a URL", async () => {
  let requests = 0;
  const answers: Record<string, (response: ServerResponse) => void> = {
    "/good": (response) => response.write(bytes.subarray(0, 7), () => response.end(bytes.subarray(7))),
    "/moved": (response) => response.writeHead(302, { location: "/good" }).end(),
    "/denied": (response) => response.writeHead(403).end("<Error><Code>AccessDenied</Code></Error>"),
    "/page": (response) => response.end(`<html>${"Sign in to continue. ".repeat(9)}</html>`),
    "/empty": (response) => response.end(),
    "/short": (response) => response.end(bytes.subarray(0, 2000)),
    "/dropped": (response) => response.write(bytes.subarray(0, 2000), () => response.destroy()),
    "/other": (response) => response.end(changed(bytes, 500)),
    "/padded": (response) => response.end(Buffer.concat([bytes, Buffer.alloc(17 * 2 ** 20)])),
    "/endless": (response) => response.write(bytes.subarray(0, 100)),
  };
  const server = createServer((request, response) => {
    requests++;
    answers[request.url!.split("?")[0]!]!(response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${(server.address() as any).port}`;
  afterAll(() => server.close().closeAllConnections());

  test("is downloaded once, and again if the copy is damaged", async () => {
    const project = newProject();
    const obtain = () => obtainPtau(project, need, { ptau: `${origin}/moved`, ptauHash: hash });
    const { path } = await obtain();
    const before = requests;
    await obtain();
    expect(requests).toBe(before);
    writeFileSync(path, "damaged");
    await obtain();
    expect(readFileSync(path).equals(bytes)).toBe(true);
  });

  test.each([
    ["/denied", "the server answered 403"],
    ["/page", "looks like a web page"],
    ["/empty", "it is empty"],
    ["/short", "is cut short"],
    ["/dropped", "is cut short"],
    ["/other", "is another ptau"],
    ["/padded", "larger than any ptau of its power"],
  ])("%s is a clear error, and nothing is cached", async (path, message) => {
    const project = newProject();
    const error = await obtainPtau(project, need, { ptau: `${origin}${path}?token=secret`, ptauHash: hash }).catch(
      String,
    );
    expect(error).toContain(message);
    expect(error).toContain(origin + path);
    expect(error).not.toContain("secret");
    expect(await listFiles(project.cache)).toEqual([]);
  });

  test("is given up at its first bytes if it is too small", async () => {
    const obtained = obtainPtau(newProject(), { power: 4, reason: "It needs 2^4" }, { ptau: `${origin}/endless` });
    await expect(obtained).rejects.toThrow(`It needs 2^4, but ${origin}/endless reaches only 2^3`);
  });
});
