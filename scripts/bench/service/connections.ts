// The load generator shares its cores with the server, so it speaks only as much HTTP as it must. node:http's client
// takes a third as much processor time as the service's own HTTP side, and fetch more than all of it.
import { connect, type Socket } from "node:net";

export interface Answer {
  status: number;
  body: string;
  ms: number;
}

/** Kept-alive connections to a port on loopback, one for each request in flight. */
export class Connections {
  readonly #idle = new Set<Socket>();

  constructor(private readonly port: number) {}

  /** A POST with a body, a GET without. Both ways, the text must be ASCII. */
  call(path: string, body?: object): Promise<Answer> {
    const json = JSON.stringify(body, (_name, value) => (typeof value === "bigint" ? `${value}` : value));
    const [method, content] = body
      ? ["POST", `Content-Type: application/json\r\nContent-Length: ${json.length}\r\n\r\n${json}`]
      : ["GET", "\r\n"];
    const start = performance.now();
    const [socket = this.#open()] = this.#idle;
    this.#idle.delete(socket);
    return new Promise((resolve, reject) => {
      let received = "";
      const cut = (): void => reject(new Error(`The server closed the connection during ${method} ${path}`));
      const read = (chunk: Buffer): void => {
        received += chunk.toString("latin1");
        const bodyAt = received.indexOf("\r\n\r\n") + 4;
        if (bodyAt < 4 || received.length < bodyAt + Number(/content-length: (\d+)/i.exec(received)?.[1])) return;
        this.#idle.add(socket.off("data", read).off("close", cut));
        resolve({ status: Number(received.slice(9, 12)), body: received.slice(bodyAt), ms: performance.now() - start });
      };
      socket.on("data", read).on("close", cut).write(`${method} ${path} HTTP/1.1\r\nHost: 127.0.0.1\r\n${content}`);
    });
  }

  #open(): Socket {
    const socket = connect({ host: "127.0.0.1", port: this.port, noDelay: true });
    // A failure closes the socket, which is what its caller hears of.
    return socket.on("error", () => {}).on("close", () => this.#idle.delete(socket));
  }
}
