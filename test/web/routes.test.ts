import { describe, expect, it } from "vitest";
import { webRoutes } from "../../web/node/routes.js";
import { testService } from "../support/service.js";

const serve = (environment = {}) => testService(environment, { circuits: [], routes: [webRoutes] });

describe("the web app's routes", () => {
  it("serves the page and all that it names, isolated, and held to its own origin", async () => {
    const { call } = await serve();
    const page = await call("/");
    expect(page.headers.get("content-type")).toContain("text/html");
    const styles = (await call("/main.css")).text;
    const named = [...page.text.matchAll(/(?:href|src)="([^"]+)"/g), ...styles.matchAll(/url\("?(?!data:)([^")]+)/g)];
    expect(named).toHaveLength(5);

    for (const path of ["", "worker.js", ...named.map((match) => match[1])]) {
      const { status, headers } = await call(`/${path}`);
      expect([path, status]).toEqual([path, 200]);
      expect(headers.get("cross-origin-opener-policy")).toBe("same-origin");
      expect(headers.get("cross-origin-embedder-policy")).toBe("require-corp");
      expect(headers.get("content-security-policy")).toContain("script-src 'self' 'wasm-unsafe-eval';");
    }
  });

  it("compresses the bundle, and lets a browser keep it until it changes", async () => {
    const { call } = await serve();
    const { headers } = await call("/main.js");
    expect(headers.get("content-encoding")).toBe("gzip");
    expect(headers.get("cache-control")).toBe("no-cache");
    const again = await call("/main.js", undefined, {
      cache: "force-cache",
      headers: { "if-none-match": headers.get("etag")!, "cache-control": "max-age=0" },
    });
    expect(again.status).toBe(304);
  });

  it("needs no API key, and leaves every other path to the API", async () => {
    const { call } = await serve({ API_KEYS: "k".repeat(32) });
    expect((await call("/")).status).toBe(200);
    expect((await call("/metrics")).status).toBe(401);
    expect((await call("/v1/nothing")).body.error.code).toBe("not_found");
    expect(Object.keys((await call("/openapi.json")).body.paths)).not.toContain("/main.js");
  });

  it("carries the notices of the packages in the bundle", async () => {
    const { text } = await (await serve()).call("/licenses.txt");
    for (const name of ["react", "@mantine/core", "ethers", "@fontsource-variable/inter"]) {
      expect(text).toMatch(new RegExp(`^${name} \\d`, "m"));
    }
  });
});
