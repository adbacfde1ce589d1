// Runs a WASI program under Node.js, on this process's own standard streams.
//
//   node wasi.mjs PROGRAM

/* global WebAssembly */
import { readFileSync } from "node:fs";
import { argv, env, exit } from "node:process";
import { WASI } from "node:wasi";

const AGAIN = 6;
const pause = new Int32Array(new SharedArrayBuffer(4));

/**
 * Node may have made the pipes non-blocking, which a C library takes for an error.
 * @param {(...args: number[]) => number} call
 * @returns {(...args: number[]) => number}
 */
function blocking(call) {
  return (...args) => {
    for (;;) {
      const problem = call(...args);
      if (problem !== AGAIN) return problem;
      Atomics.wait(pause, 0, 0, 0.05);
    }
  };
}

const wasi = new WASI({ version: "preview1", args: argv.slice(2), env });
const calls = wasi.wasiImport;
const program = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(argv[2])), {
  wasi_snapshot_preview1: {
    ...calls,
    fd_read: blocking(calls.fd_read),
    fd_write: blocking(calls.fd_write),
  },
});
exit(wasi.start(program));
