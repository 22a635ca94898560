// The page's end of a Python in a Web Worker. It starts when it is first needed, and answers one request at a time.

import { download, downloadRuntime } from "./runtime.js";

const PATIENCE_MS = 500; // for a worker to stop by itself, which saves starting it again
let downloads;

function downloaded(page) {
  const absolute = (path) => new URL(path, document.baseURI).href;
  const bytes = async (path) => (await download(absolute(path))).arrayBuffer();
  downloads ??= Promise.all([downloadRuntime(absolute(page.pyodide)), Promise.all(page.wheels.map(bytes)), bytes(page.course)]);
  return downloads.then(
    ([runtime, wheels, course]) => ({ runtime, wheels, course, site: absolute("..") }),
    (error) => {
      downloads = undefined;
      throw new Error(`Python could not be downloaded (${error.message}). Check your connection, and reload the page.`);
    },
  );
}

export class Python {
  starts = 0; // a new Python has none of the old one's variables
  #worker;
  #waiting;
  #queue = Promise.resolve();
  #stops = 0;

  constructor(page, work) {
    this.page = page;
    this.work = work;
  }

  get isStarted() {
    return this.#worker !== undefined;
  }

  /** `show` gets each piece of output. */
  ask(action, details = {}, { show = () => {}, package: name = this.page.package } = {}) {
    const stops = this.#stops;
    const answered = this.#queue.then(async () => {
      if (!this.#worker) {
        show("progress", "Python is starting. The first time, this downloads about 18 MB.");
        await this.#start();
      }
      if (stops !== this.#stops) throw new Error("Stopped.");
      const request = JSON.stringify({ action, details, package: name, work: this.work() });
      const { value, error } = await this.#send({ request }, show);
      if (error) throw new Error(error);
      return value;
    });
    this.#queue = answered.catch(() => {});
    return answered;
  }

  /** End the request that is running, and those that wait. */
  stop(patience = PATIENCE_MS) {
    this.#stops += 1;
    const waiting = this.#waiting;
    if (!waiting?.isRequest) return;
    this.#worker.postMessage({ stop: true });
    setTimeout(() => {
      if (this.#waiting === waiting) this.#end("Stopped.");
    }, patience);
  }

  async #start() {
    const setup = await downloaded(this.page);
    this.#worker = new Worker(new URL("host.js", import.meta.url), { type: "module" });
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#end(`Python has stopped (${event.message ?? "its script could not be loaded"}). Reload the page. Your work is kept.`);
    };
    this.#worker.onmessage = ({ data }) => {
      if (data.broken) this.#end(`Python has stopped, and will start again when you next use it.\n${data.broken}`);
      else if (data.reply) this.#take()?.resolve(data.reply);
      else this.#waiting?.show(data.kind, data.content);
    };
    await this.#send(setup, () => {});
  }

  #send(message, show) {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject, show, isRequest: "request" in message };
      this.#worker.postMessage(message);
    });
  }

  #take() {
    const waiting = this.#waiting;
    this.#waiting = undefined;
    return waiting;
  }

  #end(reason) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.starts += 1;
    this.#take()?.reject(new Error(reason));
  }
}
