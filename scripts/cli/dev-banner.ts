import type { Deployment } from "../../prover/deployment/record.js";
import type { Project } from "../../toolkit/build/project.js";
import { report } from "./output.js";
import { table } from "./table.js";

export interface Running {
  project: Project;
  deployment: Deployment;
  url: string;
  rpcUrl: string;
  needsKey: boolean;
}

/** Says where everything is, with a request to try. */
export function announce(running: Running): void {
  const { project, deployment, url, rpcUrl } = running;
  const curl = curlLine(running);
  const places = [
    ...(project.bundled ? [["  Web app", url]] : []),
    ["  API docs", `${url}/docs`],
    ["  Local chain", `${rpcUrl} (chain id ${deployment.chainId})`],
    ["  Contracts", `${url}/v1/deployment`],
  ];
  const ending = project.bundled ? "Ctrl-C stops." : "Edits are built and deployed as you save them. Ctrl-C stops.";
  const contracts = Object.entries(deployment.contracts).map(([name, { address }]) => [name, address]);
  report(
    { url, rpcUrl, chainId: deployment.chainId, contracts: Object.fromEntries(contracts), curl },
    `\nSheepskin is ready.\n\n${table(places)}\n\nTry it:\n\n  ${curl}\n\n${ending}`,
  );
}

function curlLine({ project, url, needsKey }: Running): string {
  const curl = `curl -s${needsKey ? ' -H "authorization: Bearer $API_KEY"' : ""}`;
  // Only its author knows an input that a project's own circuit accepts.
  if (!project.bundled) return `${curl} ${url}/v1/circuits`;
  return `${curl} ${url}/v1/games/rps/commit -H 'content-type: application/json' -d '{"context":"1","move":"rock"}'`;
}
