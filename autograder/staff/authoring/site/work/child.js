// The Web Worker that holds a student's code during a check. Its Python is sandbox/worker/web_worker.py.

import { raiseSignals } from "./alarm.js";
import { Changes, SharedFolder, writeTree } from "./folders.js";
import { startPython } from "./runtime.js";

const SAMPLE_MS = 20;
const CRASHED = -11; // the status of a process that a segmentation fault has ended
const inbox = [];
let wake = () => {};

self.onmessage = ({ data }) => {
  inbox.push(data);
  wake();
};

async function nextMessage() {
  if (!inbox.length) await new Promise((resolve) => (wake = resolve));
  return inbox.shift();
}

/** The first worker leaves an image of its memory, from which later ones start several times faster. */
async function start({ runtime, order, files, image }) {
  const python = await startPython(runtime, order.seed, image ? { _loadSnapshot: image } : { _makeSnapshot: true });
  writeTree(python.FS, files);
  if (!image) {
    python.runPython(`import runpy; runpy.run_path(${JSON.stringify(`${order.sandbox}/worker/boot.py`)})["main"]("browser", "")`);
    const made = python.makeMemorySnapshot();
    postMessage({ image: made }, [made.buffer]);
  }
  return python;
}

function link(python, scratch) {
  const memory = () => python._module.HEAP8.length;
  let sampled = 0;
  return {
    send: (bytes) => postMessage({ bytes, scratch: scratch.outgoing(), memory: memory() }),
    trace: (trace) => postMessage({ trace, memory: memory() }),
    end: (status) => postMessage({ status }),
    async receive() {
      const message = await nextMessage();
      scratch.incoming(message.scratch);
      sampled = performance.now();
      return message.bytes;
    },
    sampleWith(signal) {
      raiseSignals(python, () => {
        if (performance.now() < sampled + SAMPLE_MS) return 0;
        sampled = performance.now();
        return signal;
      });
    },
  };
}

async function serve() {
  const setup = await nextMessage();
  const python = await start(setup);
  const worker = python.pyimport("_tokengrade.worker.web_worker");
  worker.preload(setup.order.preload.join(" "));
  const { code, scratch } = await nextMessage();
  writeTree(python.FS, code);
  python.FS.mkdirTree(scratch);
  postMessage({ ready: true });
  await worker.serve.callPromising(link(python, new SharedFolder(new Changes(python.FS), scratch)), scratch);
}

const crashed = (error) => postMessage({ status: CRASHED, reason: `${error}` });
self.onunhandledrejection = (event) => crashed(event.reason);
serve().catch(crashed);
