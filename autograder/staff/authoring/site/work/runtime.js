// Download Pyodide once, and start it in any number of Web Workers.

export async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave the status ${response.status}`);
  return response;
}

const local = async (address, type) => URL.createObjectURL(new Blob([await (await download(address)).blob()], { type }));

/** An address from which a module can be imported. Not every file host knows that .mjs is JavaScript. */
export const moduleAddress = (address) => local(address, "text/javascript");

async function compiled(address) {
  const unpacked = (await download(address)).body.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

/** The result can be sent to a Web Worker. */
export async function downloadRuntime(folder) {
  const [loader, core, library, lock, wasm] = await Promise.all([
    moduleAddress(`${folder}pyodide.mjs`),
    moduleAddress(`${folder}pyodide.asm.mjs`),
    local(`${folder}python_stdlib.zip`, "application/zip"),
    download(`${folder}pyodide-lock.json`).then((response) => response.text()),
    compiled(`${folder}pyodide.asm.wasm.gzip`),
  ]);
  return { folder, loader, core, library, lock, wasm };
}

/** Call this once in a Web Worker. */
export async function startPython(runtime, hashSeed, options = {}) {
  // Pyodide has no option for a module that is compiled already, so it gets ours in place of what it fetches.
  const usualFetch = self.fetch;
  self.fetch = async (address, ...rest) => (`${address}`.endsWith(".asm.wasm") ? new Response() : usualFetch(address, ...rest));
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: runtime.wasm,
    instance: await WebAssembly.instantiate(runtime.wasm, imports),
  });
  const [{ loadPyodide }, core] = await Promise.all([import(runtime.loader), import(runtime.core)]);
  return loadPyodide({
    indexURL: runtime.folder,
    createPyodideModule: core.default,
    stdLibURL: runtime.library,
    lockFileContents: runtime.lock,
    env: { PYTHONHASHSEED: `${hashSeed}` },
    ...options,
  });
}
