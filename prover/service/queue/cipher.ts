import { createCipheriv, createDecipheriv, createHmac, randomBytes } from "node:crypto";

const VERSION = 1;
const SEED_BYTES = 32;
const TAG_BYTES = 16;
const PADDED_TO = 1024;
// Each message has a key of its own, so the nonce may be fixed and no number of messages wears out the queue's key.
const NONCE = Buffer.alloc(12);

/** Keeps from Redis, and from whoever reads it or writes to it, everything that the service and its workers exchange. */
export class QueueCipher {
  readonly #key: Buffer;

  constructor(key: Buffer) {
    this.#key = key;
  }

  /** A name for `text` that gives nothing away, and that only holders of the same key agree on. */
  alias(text: string): string {
    return this.#derive("alias", text).toString("base64url", 0, 18);
  }

  /** AES-256-GCM. The message opens only at the same `place`, so that nobody can swap two players' answers. */
  seal(place: string, value: unknown): string {
    const json = JSON.stringify(value, (_name, item) => (typeof item === "bigint" ? item.toString() : item));
    const seed = randomBytes(SEED_BYTES);
    const cipher = createCipheriv("aes-256-gcm", this.#derive("seal", seed), NONCE).setAAD(Buffer.from(place));
    // Unpadded, the length would tell a one-digit secret from a two-digit one.
    const body = [cipher.update(json.padEnd(Math.ceil(json.length / PADDED_TO) * PADDED_TO), "utf8"), cipher.final()];
    return Buffer.concat([Buffer.of(VERSION), seed, ...body, cipher.getAuthTag()]).toString("base64");
  }

  /** Throws if the message was altered, or sealed with another key or for another place. */
  open<T>(place: string, sealed: string): T {
    const bytes = Buffer.from(sealed, "base64");
    if (bytes[0] !== VERSION) throw new Error("The queue holds a message of an unknown format.");
    const key = this.#derive("seal", bytes.subarray(1, 1 + SEED_BYTES));
    const decipher = createDecipheriv("aes-256-gcm", key, NONCE, { authTagLength: TAG_BYTES });
    decipher.setAAD(Buffer.from(place)).setAuthTag(bytes.subarray(-TAG_BYTES));
    const body = [decipher.update(bytes.subarray(1 + SEED_BYTES, -TAG_BYTES)), decipher.final()];
    return JSON.parse(Buffer.concat(body).toString());
  }

  #derive(purpose: string, data: string | Buffer): Buffer {
    return createHmac("sha256", this.#key).update(`${purpose}\0`).update(data).digest();
  }
}
