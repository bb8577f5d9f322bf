import { Type } from "typebox";
import type { VerificationKey } from "../../groth16/proof.js";
import type { InputShape } from "../../witness/circuit-info.js";
import type { Catalogue } from "../catalogue.js";
import type { ServiceApp } from "../plugin.js";
import { AnyObject, CircuitParams } from "../schemas.js";

const Summary = Type.Object({
  name: Type.String(),
  constraints: Type.Integer(),
  inputs: Type.Array(AnyObject<InputShape>("An input signal: its name, its dimensions and whether it is public.")),
  publicSignals: Type.Array(Type.String(), { description: "Names, in the order of a proof's publicSignals." }),
  keyKind: Type.String({ enum: ["development", "ceremony"] }),
  fingerprint: Type.String(),
});

const FILES = [
  { file: "zkey", type: "application/octet-stream", summary: "Download the proving key, to prove at home" },
  { file: "wasm", type: "application/wasm", summary: "Download the witness program, to prove at home" },
] as const;

/** What is public about each circuit. */
export function addCircuitRoutes(app: ServiceApp, catalogue: Catalogue): void {
  const config = { access: "open" } as const;
  const tags = ["circuits"];

  app.get(
    "/v1/circuits",
    {
      config,
      schema: { tags, summary: "List the circuits", response: { 200: Type.Object({ circuits: Type.Array(Summary) }) } },
    },
    async () => ({ circuits: catalogue.all().map(({ circuit }) => circuit) }),
  );

  app.get(
    "/v1/circuits/:name/verification-key",
    {
      config,
      schema: {
        tags,
        summary: "Get the verification key",
        params: CircuitParams,
        response: { 200: AnyObject<VerificationKey>("The key, as snarkjs writes it.") },
      },
    },
    async ({ params }) => catalogue.get(params.name).circuit.verificationKey,
  );

  for (const { file, type, summary } of FILES) {
    const response = {
      200: { description: "The file. Its ETag is the fingerprint.", content: { [type]: { schema: {} } } },
      304: { description: "The caller's copy is current.", type: "null" },
    };
    app.get(
      `/v1/circuits/:name/${file}`,
      { config, schema: { tags, summary, params: CircuitParams, response } },
      async ({ params, headers }, reply) => {
        const { circuit } = catalogue.get(params.name);
        const etag = `"${circuit.fingerprint}"`;
        // A copy may be kept but must be checked, as a rebuild changes what the same address holds.
        reply.headers({ etag, "cache-control": "no-cache" });
        if (headers["if-none-match"]?.includes(etag)) return reply.code(304).send();
        return reply.type(type).send(circuit[file]);
      },
    );
  }
}
