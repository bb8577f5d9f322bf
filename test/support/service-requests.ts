import { expect } from "vitest";
import { type caller, eventually } from "./service.js";

type Call = ReturnType<typeof caller>["call"];

export const GAME_CIRCUITS = ["rpsCommit", "wolfKillSheep", "shepherdKillSheep", "pokerHoleCards"];

/** A valid body for every POST route, with `salt` as the secret. */
export async function validRequests(call: Call, salt: string): Promise<[path: string, body: any][]> {
  const input = { context: "1", move: 2, salt };
  const turn = { context: "1", wolf: 1, salt, board: [[1, 2, "X", 0]] };
  const { proof, publicSignals } = (await call("/v1/circuits/rpsCommit/prove", { input })).body;
  const requests: [string, object][] = [
    ["/v1/circuits/rpsCommit/prove", { input }],
    ["/v1/circuits/rpsCommit/prove-batch", { inputs: [input] }],
    ["/v1/circuits/rpsCommit/verify", { proof, publicSignals, salt }],
    ["/v1/jobs", { circuit: "rpsCommit", input }],
    ["/v1/games/rps/commit", { context: "1", move: "rock", salt }],
    ["/v1/games/wolf/commit", { context: "1", wolf: 1, salt }],
    ["/v1/games/wolf/kill", { ...turn, victim: 2 }],
    ["/v1/games/wolf/shot", { ...turn, target: 2 }],
    ["/v1/games/poker/hole-cards", { context: "1", cards: ["As", "Td"], salt, show: [true, false] }],
  ];
  expect(requests.map(([path]) => path).sort()).toEqual((await routesOf(call, "post")).sort());
  return requests;
}

async function routesOf(call: Call, method: string, name = "rpsCommit") {
  const { paths } = (await call("/openapi.json")).body;
  return Object.keys(paths).flatMap((path) => (paths[path][method] ? path.replace(/\{\w+\}/, name) : []));
}

const MARKER = "31415926535897932384626433832795028841971";

/** Enough of the marker to know it by, in decimal or hexadecimal, even where a message cuts it short. */
export const MARKER_TRACE = new RegExp(`${MARKER.slice(0, 16)}|${BigInt(MARKER).toString(16).slice(0, 16)}`, "i");

/** Sends a marker secret through every route, in valid requests and in each place of invalid ones. */
export async function sendMarker(call: Call) {
  for (const [path, body] of await validRequests(call, MARKER)) {
    const text = JSON.stringify(body);
    const answer = await call(path, body);
    expect([path, answer.status]).toEqual([path, path === "/v1/jobs" ? 202 : 200]);
    if (answer.status === 202) {
      await eventually(async () => expect((await call(`/v1/jobs/${answer.body.id}`)).body.status).toBe("done"));
    }
    const refusals = [
      await call(path, text.slice(0, -1)),
      await call(path, text.replace(`"${MARKER}"`, MARKER)),
      await call(path, text.replace(MARKER, `${MARKER}x`)),
      await call(path, text.replace(MARKER, MARKER.repeat(2))),
      await call(path, text.replace(MARKER, MARKER.repeat(7000))),
      await call(path, text.replace('"move":2', `"move":"${MARKER}"`).replace('"wolf":1', '"wolf":9')),
      await call(path, text.replace(/"rock"|"As"|"rpsCommit"/, `"${MARKER}"`)),
      await call(`${path}?salt=${MARKER}`, "", { headers: { "content-type": MARKER, "x-request-id": MARKER } }),
      await call(path, "{}", { headers: { authorization: `Bearer ${MARKER}`, origin: `http://${MARKER}.invalid` } }),
    ];
    // A route that answers with the salt does so on success alone.
    for (const { status, text } of refusals) if (status >= 400) expect(text).not.toMatch(MARKER_TRACE);
    await call(path, text.replace('"salt"', `"${MARKER}"`));
  }
  for (const path of [
    ...(await routesOf(call, "get", MARKER)),
    `/${MARKER}`,
    `/%${MARKER}%`,
    `/docs/static/${MARKER}`,
  ]) {
    expect((await call(`${path}?${MARKER}`)).text).not.toMatch(MARKER_TRACE);
  }
}

/** For a route that takes no salt: the marker in each field in turn, in forms that pass its schema and that do not. */
export async function sendMarkerInEachField(call: Call, path: string, valid: object) {
  const hex = `0x${BigInt(MARKER).toString(16).padEnd(40, "0")}`;
  for (const field of Object.keys(valid)) {
    for (const value of [MARKER, MARKER.slice(0, 18), hex, { [MARKER]: [MARKER] }]) {
      const { status } = await call(path, { ...valid, [field]: value });
      expect([field, status]).toEqual([field, expect.toBeOneOf([400, 401, 404, 409])]);
    }
  }
}
