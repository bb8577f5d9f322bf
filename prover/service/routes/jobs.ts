import { Type } from "typebox";
import type { Admission } from "../admission.js";
import type { Backend } from "../backend.js";
import { ServiceError } from "../errors.js";
import type { ServiceApp } from "../plugin.js";
import { CircuitInput, ErrorDetail, Fields, ProofAnswerWith } from "../schemas.js";

const Job = Type.Object({
  id: Type.String({ description: "Whoever has it can read the outcome." }),
  status: Type.String({ enum: ["pending", "done", "failed"] }),
  result: Type.Optional(ProofAnswerWith({})),
  error: Type.Optional(ErrorDetail),
});

export function addJobRoutes(app: ServiceApp, admission: Admission, backend: Backend): void {
  const tags = ["jobs"];

  app.post(
    "/v1/jobs",
    {
      schema: {
        tags,
        summary: "Start a proof, to collect later",
        body: Fields({ circuit: Type.String(), input: CircuitInput }),
        response: { 202: Job },
      },
    },
    async ({ body }, reply) => {
      const id = await admission.submit(reply, body.circuit, body.input);
      reply.code(202).header("location", `/v1/jobs/${id}`);
      return { id, status: "pending" };
    },
  );

  app.get(
    "/v1/jobs/:id",
    {
      config: { whileDraining: true },
      schema: { tags, summary: "Get a job", params: Type.Object({ id: Type.String() }), response: { 200: Job } },
    },
    async ({ params: { id } }) => {
      const state = await backend.job(id);
      if (!state) throw new ServiceError("not_found", "No job has that id, or its result has expired.");
      return { id, ...state };
    },
  );
}
