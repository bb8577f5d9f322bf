import { Type } from "typebox";
import type { DeploymentAnswer } from "../answers.js";
import type { AppParts } from "../app.js";
import { ServiceError } from "../errors.js";
import type { ServiceApp } from "../plugin.js";
import { AnyObject } from "../schemas.js";

const Deployment = Type.Object({
  chainId: Type.Integer(),
  rpcUrl: Type.Optional(Type.String()),
  contracts: AnyObject<DeploymentAnswer["contracts"]>("By name: address, abi, blockNumber, blockHash and more."),
});

export function addStatusRoutes(app: ServiceApp, { backend, catalogue, metrics, deployment }: AppParts): void {
  const tags = ["service"];

  app.get(
    "/health",
    {
      config: { access: "unlimited" },
      schema: { tags, summary: "200 when ready, or 503", response: { 200: Type.Object({ status: Type.String() }) } },
    },
    async () => {
      backend.requireReady();
      return { status: "ok" };
    },
  );

  app.get(
    "/metrics",
    { config: { whileDraining: true }, schema: { tags, summary: "Prometheus metrics" } },
    async (_request, reply) => {
      const depths = new Map<string, number>();
      // While Redis is down the depths are unknown, and the other metrics matter most.
      await Promise.allSettled(
        catalogue.all().map(async ({ circuit, queue }) => depths.set(circuit.name, await queue.waiting())),
      );
      reply.type(metrics.contentType);
      return metrics.render(depths);
    },
  );

  app.get(
    "/v1/deployment",
    { config: { access: "open" }, schema: { tags, summary: "Where the contracts are", response: { 200: Deployment } } },
    async () => {
      const answer = deployment?.();
      if (answer) return answer;
      throw new ServiceError(
        "not_found",
        "This service knows of no deployment. Run `sheepskin deploy`, and restart it.",
      );
    },
  );
}
