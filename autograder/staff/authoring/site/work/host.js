// A Web Worker that has the students' repository, and answers the page with student/browser/requests.py.

import { raiseSignals } from "./alarm.js";
import { startPython } from "./runtime.js";
import { workers } from "./workers.js";

const ROOT = "/home/course";
const SIGINT = 2;
let python, requests;
let stopped = false;
let deadline = Infinity;

/** A lab's cell waits for its text. This gives nothing if the text cannot be had. */
function readNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

async function start({ runtime, wheels, course, site }) {
  python = await startPython(runtime, 0);
  for (const wheel of wheels) python.unpackArchive(wheel, "zip", { extractDir: python._api.sitepackages });
  python.unpackArchive(course, "zip", { extractDir: ROOT });
  python.registerJsModule("page_workers", workers(python, runtime, () => stopped));
  python.registerJsModule("page_site", { read: (path) => readNow(new URL(path, site)) });
  python.runPython(`import sys; sys.path.append("${ROOT}/.tokengrade"); sys.dont_write_bytecode = False`);
  const show = (kind, content) => postMessage({ kind, content });
  requests = python.pyimport("autograder.student.browser.requests").Requests(ROOT, show, allow);
}

/** Interrupt the Python that runs now, unless it finishes in this time. */
function allow(seconds) {
  deadline = performance.now() + 1000 * seconds;
  raiseSignals(python, () => {
    if (performance.now() < deadline) return 0;
    deadline = performance.now() + 1000; // again, in case the code catches it
    return SIGINT;
  });
}

async function answer({ request }) {
  stopped = false;
  try {
    // Only a check has to wait for another worker, so the rest also works in a browser that cannot.
    return JSON.parse("Suspending" in WebAssembly ? await requests.answer.callPromising(request) : requests.answer(request));
  } finally {
    deadline = Infinity;
  }
}

const broken = (error) => postMessage({ broken: `${error}` });
self.onunhandledrejection = (event) => broken(event.reason);
self.onmessage = ({ data }) => {
  if (data.stop) stopped = true;
  else (data.runtime ? start(data) : answer(data)).then((reply) => postMessage({ reply: reply ?? {} }), broken);
};
