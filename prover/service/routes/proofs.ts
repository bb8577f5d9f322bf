import { Type } from "typebox";
import type { Proof } from "../../groth16/proof.js";
import type { Admission } from "../admission.js";
import type { Outcome } from "../answers.js";
import { ServiceError } from "../errors.js";
import type { Charge } from "../http/access.js";
import type { ServiceApp } from "../plugin.js";
import { AnyObject, CircuitInput, CircuitParams, Fields, ProofAnswerWith } from "../schemas.js";

export function addProofRoutes(app: ServiceApp, admission: Admission, charge: Charge, batchLimit: number): void {
  const common = { tags: ["proofs"], params: CircuitParams };

  app.post(
    "/v1/circuits/:name/prove",
    {
      schema: {
        ...common,
        summary: "Prove one input",
        body: Fields({ input: CircuitInput }),
        response: { 200: ProofAnswerWith({}) },
      },
    },
    ({ params, body }, reply) => admission.prove(reply, params.name, body.input),
  );

  app.post(
    "/v1/circuits/:name/prove-batch",
    {
      schema: {
        ...common,
        summary: "Prove several inputs, each with its own result or error",
        body: Fields({ inputs: Type.Array(Type.Unknown(), { description: `A list of up to ${batchLimit} inputs.` }) }),
        response: {
          200: Type.Object({ results: Type.Array(AnyObject<Outcome>("A proof answer or {error}, in input order.")) }),
        },
      },
    },
    async ({ params, body: { inputs } }, reply) => {
      if (inputs.length > batchLimit) {
        throw new ServiceError("too_large", `The batch has ${inputs.length} inputs; the limit is ${batchLimit}.`);
      }
      await charge(reply.request, inputs.length - 1);
      return { results: await admission.proveEach(reply, params.name, inputs) };
    },
  );

  app.post(
    "/v1/circuits/:name/verify",
    {
      schema: {
        ...common,
        summary: "Verify a proof",
        // Other fields are let through, so that a proof answer can be sent back whole.
        body: Type.Object({
          proof: AnyObject<Proof>("The proof, as snarkjs writes it."),
          publicSignals: Type.Array(Type.Unsafe<string>({}), {
            description: "A list of the public signals, in order.",
          }),
        }),
        response: { 200: Type.Object({ valid: Type.Boolean() }) },
      },
    },
    async ({ params, body }, reply) => ({
      valid: await admission.verify(reply, params.name, body),
    }),
  );
}
