// Every failure leaves as `{error: {code, message, signal?}}`, in words that repeat no value from the request.
import { STATUS_CODES } from "node:http";
import type { Socket } from "node:net";
import type { FastifyError, FastifyReply, FastifySchemaValidationError } from "fastify";
import { type ErrorJson, InputError, SheepskinError } from "../../errors.js";
import { explain, ServiceError, statusOf } from "../errors.js";

const MAX_NAME_LENGTH = 40;

const ADVICE_BY_FASTIFY_CODE: Record<string, string> = {
  FST_ERR_CTP_INVALID_MEDIA_TYPE: "The Content-Type header is malformed; send application/json.",
  FST_ERR_CTP_INVALID_CONTENT_LENGTH: "The body's size in bytes is not what Content-Length says.",
  FST_ERR_BAD_URL: "The URL has a malformed % escape.",
  FST_ERR_MAX_PARAM_LENGTH: "A part of the URL is too long.",
};

const codes = new WeakMap<FastifyReply, string>();

/** The code that a request failed with. The message may be secret ("sheep 6 is not next to the wolf"); this is not. */
export function failureCode(reply: FastifyReply): string | undefined {
  return codes.get(reply);
}

export function sendFailure(thrown: unknown, reply: FastifyReply): void {
  const error = explain(fromFastify(thrown, reply), reply.log);
  const status = statusOf(error.code);
  codes.set(reply, error.code);
  if (status === 429 || status === 503) {
    reply.header("retry-after", (thrown instanceof ServiceError && thrown.retryAfterSeconds) || 1);
  }
  reply.code(status).type("application/json; charset=utf-8").send({ error });
}

/** Fastify's own refusals quote the URL or a header, so each is put in other words. */
function fromFastify(thrown: unknown, reply: FastifyReply): unknown {
  if (thrown instanceof SheepskinError || !(thrown instanceof Error)) return thrown;
  const { code, statusCode = 500 } = thrown as FastifyError;
  if (statusCode >= 500) return thrown;
  if (statusCode === 404) return noSuchRoute();
  if (statusCode === 413) {
    const limit = (reply.server.initialConfig.bodyLimit ?? 0) / 1024;
    return new ServiceError("too_large", `The body is larger than the limit of ${limit} KB.`);
  }
  return new InputError(ADVICE_BY_FASTIFY_CODE[code] ?? "The request is malformed.");
}

export function noSuchRoute(): ServiceError {
  return new ServiceError("not_found", "No route has this method and path; /docs lists them.");
}

/** Words for the first fault that the schema found. */
export function schemaFailure(faults: FastifySchemaValidationError[], part: string): InputError {
  // A union lists each branch's fault, and then its own.
  const { keyword, params, instancePath, message, parentSchema } = faults.at(-1) as SchemaFault;
  const path = instancePath
    .slice(1)
    .replace(/\/(\d+)/g, "[$1]")
    .replaceAll("/", ".");
  const subject = path || `The ${part}`;
  if (keyword === "required" || keyword === "additionalProperties") {
    const name = String(params.missingProperty ?? params.additionalProperty).slice(0, MAX_NAME_LENGTH);
    const fault = keyword === "required" ? `lacks "${name}"` : `has an unknown field "${name}"`;
    const fields = Object.keys(parentSchema.properties ?? {}).join(", ");
    return new InputError(`${subject} ${fault}. Its fields are: ${fields}.`, { signal: name });
  }
  const expected = parentSchema.description ? `. Expected: ${parentSchema.description}` : ".";
  const fault =
    keyword === "type" ? `must be ${describeTypes(params.type)}` : keyword === "anyOf" ? "is malformed" : message;
  return new InputError(`${subject} ${fault}${expected}`, { signal: path || undefined });
}

function describeTypes(types: unknown): string {
  return String(types)
    .split(",")
    .map((type) => (type === "null" ? type : `${/^[aeiou]/.test(type) ? "an" : "a"} ${type}`))
    .join(" or ");
}

type SchemaFault = FastifySchemaValidationError & { parentSchema: { description?: string; properties?: object } };

/** For what Node's HTTP parser refuses, before there is a request. Its error carries the raw bytes: never log it. */
export function refuseConnection({ code }: { code: string }, socket: Socket): void {
  const [status, error]: [number, ErrorJson] =
    code === "HPE_HEADER_OVERFLOW"
      ? [431, { code: "too_large", message: "The headers are too large." }]
      : code === "ERR_HTTP_REQUEST_TIMEOUT"
        ? [408, { code: "invalid_input", message: "The request took too long to arrive." }]
        : [400, { code: "invalid_input", message: "The request is not valid HTTP." }];
  const body = JSON.stringify({ error });
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nContent-Type: application/json\r\nConnection: close`;
  if (socket.writable) socket.write(`${head}\r\nContent-Length: ${body.length}\r\n\r\n${body}`);
  socket.destroy();
}
