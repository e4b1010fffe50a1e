"use strict";
// Runs Ledger's WebAssembly in a worker, so that the page stays alive and can end a run that takes too long.
class EngineWorker {
  static #loading;
  #worker;
  #calls = new Map();
  #lastCall = 0;

  // This function's text is the worker's script, after Go's loader.
  static #workerMain = () => {
    let started;
    async function start(base64) {
      const zipped = new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]);
      const wasm = await new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
      const go = new Go();
      go.run((await WebAssembly.instantiate(wasm, go.importObject)).instance).catch(() => {}); // the call in hand reports it
    }
    onmessage = async ({ data }) => {
      if (data.gzippedWasm) return void (started = start(data.gzippedWasm));
      try {
        await started;
        const json = self[data.name](...data.args, (...shown) => postMessage({ id: data.id, shown }));
        // Go returns nothing if it has had to exit, as when it runs out of memory.
        postMessage(json === undefined ? { crash: "out of memory" } : { id: data.id, result: JSON.parse(json) });
      } catch (error) {
        postMessage({ crash: String(error) });
      }
    };
  };

  // A page that is opened as a file may not fetch, so the engine comes as a script, which declares ledgerEngine.
  #load() {
    return (EngineWorker.#loading ??= new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: `${document.documentElement.dataset.root}assets/engine.js` });
      script.onload = resolve;
      script.onerror = () => {
        EngineWorker.#loading = undefined;
        reject(new Error("The engine could not be loaded. Check the connection, and run again."));
      };
      document.head.append(script);
    }));
  }

  #start() {
    const url = URL.createObjectURL(new Blob([ledgerEngine.loader, `;(${EngineWorker.#workerMain})()`], { type: "text/javascript" }));
    const worker = new Worker(url);
    const crashed = (cause) => this.stop(`The browser stopped the engine (${cause}). The ledger command has more room for these rules.`);
    worker.onerror = (event) => crashed(event.message);
    worker.onmessage = ({ data }) => {
      if (data.crash) return worker === this.#worker && crashed(data.crash);
      const call = this.#calls.get(data.id);
      if (data.shown) return call?.show(...data.shown);
      this.#calls.delete(data.id);
      call?.resolve(data.result);
    };
    worker.postMessage({ gzippedWasm: ledgerEngine.gzippedWasm });
    return worker;
  }

  // call runs a function of package playground. It loads and starts the engine if that is needed.
  call(name, args, show) {
    const id = ++this.#lastCall;
    return new Promise((resolve, reject) => {
      this.#calls.set(id, { resolve, reject, show });
      this.#load()
        .then(() => this.#calls.has(id) && (this.#worker ??= this.#start()).postMessage({ id, name, args }))
        .catch((error) => this.stop(error.message));
    });
  }

  // stop ends every call with an error. The next call starts a new worker.
  stop(reason) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const call of this.#calls.values()) call.reject(new Error(reason));
    this.#calls.clear();
  }
}
