// Start the workers that hold a student's code, as trusted/host/web_worker.py asks. One is kept ready.

import { Changes, SharedFolder, readTree } from "./folders.js";

const KILLED = -9;
const MAX_TRACE = 2 ** 16;

class Child {
  status = KILLED;
  trace = "";
  memory = 0;
  #arrived = [];
  #ended = false;
  #wake = () => {};

  constructor(changes, setup, keepImage) {
    this.changes = changes;
    this.worker = new Worker(new URL("child.js", import.meta.url), { type: "module" });
    const { promise, resolve, reject } = Promise.withResolvers();
    this.ready = promise;
    promise.catch(() => {}); // nobody waits for a spare worker
    const end = (status, reason) => {
      this.status = status;
      this.#ended = true;
      reject(new Error(`A worker could not start: ${reason}`));
      this.#wake();
    };
    this.worker.onerror = (event) => {
      event.preventDefault();
      end(KILLED, event.message ?? "its script could not be loaded");
    };
    this.worker.onmessage = ({ data }) => {
      this.memory = data.memory ?? this.memory;
      if (data.image) keepImage(data.image);
      if (data.ready) resolve();
      if (data.trace) this.trace = (this.trace + data.trace).slice(-MAX_TRACE);
      if ("status" in data) end(data.status, data.reason);
      if (data.bytes) {
        this.scratch.incoming(data.scratch);
        this.#arrived.push(data.bytes);
        this.#wake();
      }
    };
    this.worker.postMessage(setup);
  }

  begin(code, scratch) {
    this.scratch = new SharedFolder(this.changes, scratch);
    this.worker.postMessage({ code: readTree(this.changes.FS, code), scratch });
    return this.ready;
  }

  write(bytes) {
    this.worker.postMessage({ bytes, scratch: this.scratch.outgoing() });
  }

  /** What has arrived: nothing if the time has passed first, and no bytes at the end. */
  async read(milliseconds) {
    if (!this.#arrived.length && !this.#ended) {
      let timer;
      await new Promise((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(resolve, milliseconds);
      });
      clearTimeout(timer);
    }
    return this.#arrived.shift() ?? (this.#ended ? new Uint8Array() : undefined);
  }

  stop() {
    this.worker.onmessage = null;
    this.worker.terminate();
  }
}

export function workers(python, runtime, isStopped) {
  const changes = new Changes(python.FS);
  const images = new Map(); // by hash seed
  let spare;

  function start(text) {
    const order = JSON.parse(text);
    const files = order.folders.flatMap((folder) => readTree(python.FS, folder));
    const setup = { runtime, order, files, image: images.get(order.seed) };
    return new Child(changes, setup, (image) => images.set(order.seed, image));
  }

  function keepSpare(order) {
    if (spare?.order === order) return;
    spare?.child.stop();
    spare = { order, child: start(order) };
  }

  function take(order) {
    if (spare?.order !== order) return start(order);
    const { child } = spare;
    spare = undefined;
    return child;
  }

  return { keepSpare, take, isStopped };
}
