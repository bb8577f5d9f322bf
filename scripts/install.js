// Plain JavaScript, because it runs before any package is installed.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const modified = (path) => statSync(new URL(`../${path}`, import.meta.url), { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  console.error("Installing packages");
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", { stdio: ["ignore", 2, 2] });
}
