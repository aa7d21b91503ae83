// A chat endpoint on loopback whose replies a test writes as it goes.

import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { until } from "./driver.js";

class Reply {
  hungUp = false;
  #response;

  constructor(request, body, response) {
    Object.assign(this, { key: request.headers.authorization, body });
    this.#response = response.writeHead(200, { "content-type": "text/event-stream" });
    response.on("close", () => (this.hungUp = !response.writableEnded));
  }

  /** The marker of the first source in the request whose entry starts with `start`. */
  marker(start) {
    const lines = this.body.messages.flatMap(({ content }) => content?.split("\n") ?? []);
    return lines.find((line) => /^\[\d+\] /.test(line) && line.includes(`] ${start}`)).split(" ")[0];
  }

  say(content) {
    return this.#send({ choices: [{ delta: { content } }] });
  }

  call(name, args) {
    return this.#send({ choices: [{ delta: { tool_calls: [{ function: { name, arguments: args } }] } }] });
  }

  end() {
    this.#send({ choices: [{ finish_reason: "stop" }], usage: { prompt_tokens: 1200, completion_tokens: 60 } });
    this.#response.end();
  }

  #send(chunk) {
    this.#response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    return this;
  }
}

export class Endpoint {
  #waiting = [];
  #server = createServer(async (request, response) => {
    if (request.method === "POST") this.#waiting.push(new Reply(request, await json(request), response));
    else if (request.url === "/v1/models") response.end(JSON.stringify({ data: [{ id: "large" }, { id: "small" }] }));
    else response.writeHead(404).end();
  });

  async open() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}/v1`;
  }

  /** Waits for the next request. */
  next() {
    return until("a request to the model", () => this.#waiting.shift());
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
