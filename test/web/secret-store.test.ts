import "fake-indexeddb/auto";
import { randomUUID } from "node:crypto";
import { describe, expect, it } from "vitest";
import { exportSecrets, importSecrets } from "../../games/common/secret-store.js";
import { BrowserSecretStore } from "../../web/session/secret-store.js";

const key = { deployment: `0x${"ab".repeat(32)}`, name: "rps-1" };

describe("the browser's secret store", () => {
  it("gives two tabs that race for a key the same secret, and keeps it", async () => {
    const name = randomUUID();
    const tabs = [new BrowserSecretStore(name), new BrowserSecretStore(name)];
    const [first, second] = await Promise.all(
      tabs.map((tab, index) => tab.add({ ...key, secret: { move: `${index}` } })),
    );
    expect(second).toEqual(first);
    expect(await new BrowserSecretStore(name).get(key)).toEqual(first);
  });

  it("keeps deployments apart, and refuses a key that a file store could not hold", async () => {
    const store = new BrowserSecretStore(randomUUID());
    await store.add({ ...key, secret: { move: "1" } });
    expect(await store.get({ ...key, deployment: `0x${"cd".repeat(32)}` })).toBeUndefined();
    await expect(store.add({ ...key, name: "../rps", secret: {} })).rejects.toThrow("A secret must have a name");
  });

  it("moves its secrets to another browser through an export", async () => {
    const [from, to] = [new BrowserSecretStore(randomUUID()), new BrowserSecretStore(randomUUID())];
    await from.add({ ...key, secret: { move: "2", salt: "77" } });
    expect(await importSecrets(to, await exportSecrets(from))).toBe(1);
    expect(await to.list()).toEqual([{ ...key, secret: { move: "2", salt: "77" } }]);
  });
});
