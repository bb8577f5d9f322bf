import { gzipSync } from "node:zlib";
import { afterAll, describe, expect, test } from "vitest";
import { commit } from "../../../games/common/commitment.js";
import { GAMES } from "../../../games/list.js";
import { provingRoutes } from "../../../games/node/routes.js";
import { loadProver, SCALAR_MODULUS } from "../../../prover/index.js";
import { ServiceClient } from "../../../prover/service/client.js";
import { startChain } from "../../support/chain.js";
import { builtCircuit } from "../../support/provers.js";
import { expectValid, openService, PROVE_RPS, rpsInput, testService } from "../../support/service.js";

const NAMES = ["rpsCommit", "wolfKillSheep", "shepherdKillSheep", "pokerHoleCards"];
const circuits = await Promise.all(NAMES.map(builtCircuit));
const { url, call, metric, log, close } = await openService({}, { circuits, routes: await provingRoutes(GAMES) });
const client = new ServiceClient(url);
afterAll(close);

describe("circuits", () => {
  test("are listed with nothing of the machine that built them", async () => {
    const listed = await client.circuits();
    expect(listed.map(({ name }) => name)).toEqual(NAMES);
    expect(listed[0]).toEqual({
      name: "rpsCommit",
      constraints: circuits[0]!.constraints,
      inputs: [
        { name: "context", dimensions: [], public: true },
        { name: "move", dimensions: [], public: false },
        { name: "salt", dimensions: [], public: false },
      ],
      publicSignals: ["commitment", "context"],
      keyKind: "development",
      fingerprint: circuits[0]!.fingerprint,
    });
  });

  test("can be downloaded, to prove at home", async () => {
    const rps = client.circuit("rpsCommit");
    const prover = await loadProver({ ...(await rps.artifacts()), threads: 1 });
    expect(await rps.verify(await prover.prove(rpsInput(1)))).toBe(true);
    expect(await rps.verificationKey()).toEqual(prover.verificationKey);
    await prover.close();

    const headers = { "if-none-match": `"${circuits[0]!.fingerprint}"` };
    expect((await call("/v1/circuits/rpsCommit/zkey", undefined, { headers })).status).toBe(304);
    expect((await call("/v1/circuits/wolfKillSheep/zkey", undefined, { headers })).status).toBe(200);
  });

  test("that do not exist answer 404 with those that do", async () => {
    const { status, body } = await call("/v1/circuits/rps/prove", { input: {} });
    expect([status, body.error.message]).toEqual([404, expect.stringContaining("rpsCommit, wolfKillSheep")]);
  });

  test("can be replaced while the service runs", async () => {
    const service = await testService();
    await service.replaceCircuits([circuits[3]!]);
    expect((await service.call(PROVE_RPS, { input: rpsInput(1) })).status).toBe(404);
    const damaged = { ...circuits[0]!, zkey: circuits[0]!.zkey.slice(0, 1000) };
    await expect(service.replaceCircuits([damaged])).rejects.toThrow("zkey");
    expect((await service.call("/v1/circuits")).body.circuits).toMatchObject([{ name: "pokerHoleCards" }]);
  });
});

describe("proving", () => {
  test("a move sent as curl sends it gives calldata that the deployed verifier accepts", async () => {
    const headers = { "content-type": "application/x-www-form-urlencoded" };
    const { body } = await call("/v1/games/rps/commit", '{"context": "7", "move": "rock"}', { headers });
    expect(body.commitment).toBe(`${commit(7, 1, body.salt)}`);
    expect(body.signals).toEqual({ commitment: body.commitment, context: "7" });
    await expectValid("rpsCommit", body);

    const verifier = await (await startChain()).deployVerifier("rpsCommit");
    expect(await verifier.getFunction("verifyProof")(...body.calldata)).toBe(true);
  });

  test("twenty requests at once each get their own proof", async () => {
    const answers = await Promise.all(Array.from({ length: 20 }, (_, i) => call(PROVE_RPS, { input: rpsInput(i) })));
    for (const [i, { body }] of answers.entries()) {
      const { context, move, salt } = rpsInput(i);
      expect(body.publicSignals).toEqual([`${commit(context, move, salt)}`, `${i}`]);
      await expectValid("rpsCommit", body);
    }
  });

  test("a body with a byte-order mark and CRLF is the same body", async () => {
    const { body } = await call(
      PROVE_RPS,
      '\uFEFF{\r\n"input": {"context": "0x10", "move": 1.0, "salt": "5"}\r\n}\r\n',
    );
    expect(body.signals).toEqual({ commitment: `${commit(16, 1, 5)}`, context: "16" });
  });

  test.each([
    ["9007199254740993", "put it in quotes"],
    [`"${SCALAR_MODULUS}"`, "is too large"],
    ["-1", "is negative"],
    ["1.5", "not a whole number"],
    ["1.00000000000000000001", "not a whole number"],
    ['""', "is an empty string"],
    ["true", "must be"],
    ["null", "must be"],
    ["[1]", "must be"],
  ])("the salt %s is refused by name, on every route", async (salt, words) => {
    const input = `{"context": 1, "move": 1, "salt": ${salt}}`;
    for (const [path, text] of [
      [PROVE_RPS, `{"input": ${input}}`],
      ["/v1/jobs", `{"circuit": "rpsCommit", "input": ${input}}`],
      ["/v1/games/rps/commit", `{"context": 1, "move": "rock", "salt": ${salt}}`],
      ["/v1/games/wolf/commit", `{"context": 1, "wolf": 1, "salt": ${salt}}`],
    ]) {
      expect(await call(path!, text)).toMatchObject({
        status: 400,
        body: { error: { code: "invalid_input", signal: "salt", message: expect.stringContaining(words) } },
      });
    }
  });

  test.each([
    [PROVE_RPS, { input: {} }, "lacks context, move, salt"],
    [PROVE_RPS, { input: { context: 1, move: 1, slat: 1 } }, 'lacks salt and has the unknown signal "slat"'],
    [PROVE_RPS, rpsInput(1), 'The body lacks "input". Its fields are: input.'],
    [PROVE_RPS, "", "The body is empty"],
    [PROVE_RPS, "{input: {}}", "not valid JSON at line 1, column 2"],
    [PROVE_RPS, `{"input": ${"[".repeat(50_000)}`, "nested more than 16 levels deep"],
    [
      "/v1/circuits/pokerHoleCards/prove",
      { input: { context: 1, cards: [1, 2, 3], salt: 1, show: [0, 0] } },
      "cards must be an array of 2",
    ],
    ["/v1/games/rps/commit", { context: 1, move: "rock", slat: "1" }, 'has an unknown field "slat"'],
    ["/v1/games/rps/commit", { context: 1, move: 1 }, "move must be a string."],
    ["/v1/games/rps/commit", { context: [], move: "rock" }, "context must be a string or a number."],
    ["/v1/games/wolf/kill", { context: 1, wolf: 1, salt: 1, board: [], victim: "2" }, "must be an integer or null."],
    ["/v1/games/rps/commit", { context: 1, move: "lizard" }, 'move must be "rock", "paper" or "scissors"'],
  ])("a malformed request says what is wrong (%#)", async (path, request, words) => {
    const { status, body } = await call(path, request);
    expect([status, body.error.message]).toEqual([400, expect.stringContaining(words)]);
  });

  test("a compressed body is refused as such", async () => {
    const compressed = gzipSync(JSON.stringify({ input: rpsInput(1) }));
    const { status, body } = await call(PROVE_RPS, compressed, { headers: { "content-encoding": "gzip" } });
    expect([status, body.error.message]).toEqual([400, expect.stringContaining("is compressed")]);
  });

  test("a broken constraint is named by file, line and text, and the next error is its own", async () => {
    const prove = (move: number) => call(PROVE_RPS, { input: { context: 1, move, salt: 987654321 } });
    const { status, body } = await prove(4);
    expect(status).toBe(422);
    expect(body.error.message).toMatch(/circuits\/rpsCommit\.circom:\d+[\s\S]*===/);
    expect(body.error.message).not.toContain("987654321");
    expect((await prove(0)).body).toEqual(body);
    expect((await prove(3)).status).toBe(200);
  });

  test("a batch has a result or an error for each item, in order", async () => {
    const inputs = [rpsInput(1), { ...rpsInput(2), move: 4 }, { context: 3 }, rpsInput(4)];
    const results = await client.circuit("rpsCommit").proveBatch(inputs);
    expect(results).toMatchObject([
      { signals: { context: "1" } },
      { error: { code: "broken_rule" } },
      { error: { code: "invalid_input", signal: "move" } },
      { signals: { context: "4" } },
    ]);
    for (const result of results) if ("proof" in result) await expectValid("rpsCommit", result);
  });

  test("a body or a batch past its limit answers 413", async () => {
    const batch = await call(`${PROVE_RPS}-batch`, { inputs: Array(65).fill(rpsInput(1)) });
    expect([batch.status, batch.body.error.message]).toEqual([413, "The batch has 65 inputs; the limit is 64."]);
    const large = await call(PROVE_RPS, { input: { salt: "1".repeat(300_000) } });
    expect([large.status, large.body.error.message]).toEqual([413, "The body is larger than the limit of 256 KB."]);
  });

  test("a job ends with its proof or its error", async () => {
    const rps = client.circuit("rpsCommit");
    const [good, bad] = [await rps.submit(rpsInput(5)), await rps.submit({ ...rpsInput(6), move: 0 })];
    expect(good).toMatch(/^[\da-f]{32}$/);
    const result = await client.result(good);
    expect(result.signals.context).toBe("5");
    await expectValid("rpsCommit", result);
    await expect(client.result(bad)).rejects.toMatchObject({ code: "broken_rule" });
    await expect(client.job("0".repeat(32))).rejects.toMatchObject({ code: "not_found" });
  });
});

test("verifying refuses another signal, x + r, swapped coordinates and a short list", async () => {
  const { proof, publicSignals } = await client.circuit("rpsCommit").prove(rpsInput(0));
  const verify = (change: object) => call("/v1/circuits/rpsCommit/verify", { proof, publicSignals, ...change });
  expect((await verify({})).body).toEqual({ valid: true });
  const swapped = proof.pi_b.map((pair, index) => (index < 2 ? pair.toReversed() : pair));
  for (const change of [
    { publicSignals: [publicSignals[0], "1"] },
    { publicSignals: [publicSignals[0], `${SCALAR_MODULUS}`] },
    { proof: { ...proof, pi_b: swapped } },
  ]) {
    expect((await verify(change)).body).toEqual({ valid: false });
  }
  const short = await verify({ publicSignals: [publicSignals[0]] });
  expect([short.status, short.body.error.message]).toEqual([400, expect.stringContaining("takes 2 public signals")]);
});

test("a proof answer can be sent back whole to be verified", async () => {
  const { text } = await call("/v1/games/rps/commit", { context: 1, move: "paper" });
  expect((await call("/v1/circuits/rpsCommit/verify", text)).body).toEqual({ valid: true });
});

describe("games", () => {
  const board = [
    [1, 2, 3],
    [4, "X", 6],
  ];

  test("the wolf commits, kills a neighbour and is shot", async () => {
    const { commitment, salt } = (await call("/v1/games/wolf/commit", { context: 9, wolf: 1 })).body;
    const turn = { context: 9, wolf: 1, salt, board };
    const kill = (await call("/v1/games/wolf/kill", { ...turn, victim: 4 })).body;
    expect(kill).toMatchObject({ killed: 4, signals: { commitment } });
    await expectValid("wolfKillSheep", kill);

    const alone = (await call("/v1/games/wolf/kill", { ...turn, board: [[1, "X", 3]], victim: null })).body;
    expect(alone.killed).toBeNull();
    await expectValid("wolfKillSheep", alone);

    for (const target of [1, 6]) {
      const shot = (await call("/v1/games/wolf/shot", { ...turn, target })).body;
      expect(shot).toMatchObject({ killed: target, wasWolf: target === 1, signals: { commitment } });
      await expectValid("shepherdKillSheep", shot);
    }
  });

  test("a broken rule answers 422 in words", async () => {
    const { status, body } = await call("/v1/games/wolf/kill", { context: 9, wolf: 1, salt: 1, board, victim: 6 });
    const error = { code: "broken_rule", message: "sheep 6 is not next to the wolf", signal: "victim" };
    expect([status, body]).toEqual([422, { error }]);
  });

  test("hole cards show only what is asked", async () => {
    const { body } = await call("/v1/games/poker/hole-cards", { context: 1, cards: ["As", "Td"], show: [true, false] });
    expect(body.signals).toMatchObject({ commitment: body.commitment, shown: ["51", "52"] });
    await expectValid("pokerHoleCards", body);
    expect((await call("/v1/games/poker/hole-cards", { context: 1, cards: ["As", "as"] })).status).toBe(422);
  });
});

describe("the service itself", () => {
  test("describes its routes, and every example in the description works", async () => {
    const { paths } = (await call("/openapi.json")).body;
    expect(Object.keys(paths)).toEqual(expect.arrayContaining(["/v1/circuits/{name}/prove", "/v1/jobs/{id}"]));
    const games = Object.keys(paths).filter((path) => path.startsWith("/v1/games/"));
    expect(games).toHaveLength(5);
    for (const path of games) {
      const { example } = paths[path].post.requestBody.content["application/json"];
      expect([path, (await call(path, example)).status]).toEqual([path, 200]);
    }
  });

  test("serves its docs from its own files", async () => {
    const { text, headers } = await call("/docs");
    const files = [...text.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, link]) => new URL(link!, `${url}/docs`));
    expect(files.length).toBeGreaterThan(2);
    for (const { origin, pathname } of files) expect([origin, (await call(pathname)).status]).toEqual([url, 200]);
    expect(headers.get("content-security-policy")).toContain("default-src 'self'");
  });

  test("times each phase, and logs each request under the id that it answers with", async () => {
    const rps = client.circuit("rpsCommit");
    const { headers, body } = await call(PROVE_RPS, { input: rpsInput(1) });
    await rps.verify(body);
    for (const phase of ["queue", "witness", "prove", "verify"]) {
      expect(await metric(`sheepskin_phase_seconds_sum{circuit="rpsCommit",phase="${phase}"}`)).toBeGreaterThan(0);
    }
    const line = log.map((line) => JSON.parse(line)).find(({ reqId }) => reqId === headers.get("x-request-id"));
    expect(line).toMatchObject({ route: "/v1/circuits/:name/prove", status: 200 });
  });

  test("publishes the deployment that it is given, less the record's bookkeeping", async () => {
    expect((await call("/v1/deployment")).status).toBe(404);
    const published = { chainId: 5, rpcUrl: "https://rpc.invalid", contracts: { A: { address: "0x1", abi: [] } } };
    const service = await testService({}, { circuits: [], deployment: () => ({ ...published, pending: {} }) as never });
    expect((await service.call("/v1/deployment")).body).toEqual(published);
  });

  test("says so when its port is taken", async () => {
    await expect(openService({ PORT: new URL(url).port }, { circuits: [] })).rejects.toThrow("the port is in use");
  });
});
