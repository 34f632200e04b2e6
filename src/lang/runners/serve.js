// Runs a JavaScript program once for each request, in a fresh context: `serve.js PROGRAM`.
// The program sees small stand-ins for `process`, `fs` and `readline`. Reaching
// past them makes this runner give up, since that could not be undone.
"use strict";
const fs = require("fs");
const path = require("path");
const readline = require("readline");
const { Writable } = require("stream");
const util = require("util");
const vm = require("vm");

// Windows names two pipes; elsewhere they are inherited.
const { BANRYE_REQUESTS, BANRYE_REPLIES } = process.env;
const REQUESTS = BANRYE_REQUESTS ? fs.openSync(BANRYE_REQUESTS, "r+") : 11;
const REPLIES = BANRYE_REPLIES ? fs.openSync(BANRYE_REPLIES, "r+") : 12;
const READY = -1;
const UNFIT = -2;
const ALL_OUTPUT = -1;
const MAX_REQUEST = 256;
const EXIT = Symbol("exit");

const filename = process.argv[2];
const source = fs.readFileSync(filename, "utf8");

/** @type {{status: number, ended: boolean}} */
let run = { status: 0, ended: true };

/** @param {number} code */
function reply(code) {
  fs.writeSync(REPLIES, Int32Array.of(code, 0, ALL_OUTPUT));
}

/** @param {string} what */
function refuse(what) {
  fs.writeSync(2, `\nthe program uses ${what}\n`);
  reply(UNFIT);
  fs.readSync(REQUESTS, Buffer.alloc(1));
  process.exit(0);
}

/** @param {number} status */
function end(status) {
  if (!run.ended) {
    run = { status, ended: true };
  }
}

/**
 * @param {string} name
 * @param {object} members
 */
function standIn(name, members) {
  return new Proxy(members, {
    get: (target, key) => (key in target ? Reflect.get(target, key) : refuse(`${name}.${String(key)}`)),
    has: (target, key) => key in target || refuse(`${name}.${String(key)}`),
    set: (_, key) => refuse(`${name}.${String(key)}`),
    defineProperty: (_, key) => refuse(`${name}.${String(key)}`),
    deleteProperty: (_, key) => refuse(`${name}.${String(key)}`),
    ownKeys: () => refuse(`the members of ${name}`),
  });
}

/**
 * @param {number} descriptor
 * @param {string | Buffer} data
 */
function write(descriptor, data) {
  return run.ended ? 0 : fs.writeSync(descriptor, data);
}

/** @param {number} descriptor */
function outlet(descriptor) {
  const stream = new Writable({
    write(chunk, _, done) {
      write(descriptor, chunk);
      done();
    },
  });
  // On the real streams these would hold back `console` too.
  for (const method of ["end", "destroy", "cork", "setDefaultEncoding"]) {
    stream[method] = () => refuse(`${method} on a standard stream`);
  }
  return stream;
}

/**
 * Traps for the globals that node adds to JavaScript's own. Without them, a program that
 * names a variable `crypto` or `performance` would behave otherwise than in a real process.
 * @returns {PropertyDescriptorMap}
 */
function trapsForNodesGlobals() {
  const provided = ["process", "console", "Buffer", "global"];
  const plain = vm.runInNewContext("Object.getOwnPropertyNames(globalThis)");
  const names = Object.getOwnPropertyNames(globalThis).filter((name) => ![...plain, ...provided].includes(name));
  const trap = (name) => () => refuse(`node's global ${name}`);
  // Each trap costs time in every run, so only names that the source could reach get one.
  const reachable = /\b(global|globalThis|eval|Function)\b/.test(source)
    ? names
    : names.filter((name) => source.includes(name));
  return Object.fromEntries(reachable.map((name) => [name, { get: trap(name), set: trap(name) }]));
}

const traps = trapsForNodesGlobals();

/** @param {string[]} words The program's arguments. */
function start(words) {
  run = { status: 0, ended: false };
  let stdin;
  const ownProcess = standIn("process", {
    get stdin() {
      stdin = stdin || fs.createReadStream("", { fd: 0, autoClose: false });
      return stdin;
    },
    stdout: outlet(1),
    stderr: outlet(2),
    platform: process.platform,
    argv: [process.argv[0], filename, ...words],
    env: { ...process.env },
    exit(status = 0) {
      if (!Number.isInteger(status)) {
        refuse("an exit code that is no integer");
      }
      end(status & 0xff);
      throw EXIT;
    },
  });
  const modules = {
    fs: standIn("fs", {
      readFileSync: (...parameters) => fs.readFileSync(...parameters),
      readSync: (...parameters) => fs.readSync(...parameters),
      existsSync: (name) => fs.existsSync(name),
      writeSync: (descriptor, data, ...rest) => (rest.length ? refuse("fs.writeSync") : write(descriptor, data)),
    }),
    readline: standIn("readline", { createInterface: (...parameters) => readline.createInterface(...parameters) }),
    path: { ...path },
    process: ownProcess,
  };
  const printer = (descriptor) => (...values) => void write(descriptor, `${util.format(...values)}\n`);
  // Where node offers it, a plain global object is many times faster than one that wraps ours.
  const context = Object.assign(vm.createContext(vm.constants?.DONT_CONTEXTIFY), {
    process: ownProcess,
    console: standIn("console", { log: printer(1), error: printer(2) }),
    Buffer: standIn("Buffer", { alloc: (size) => Buffer.alloc(size), from: (...parts) => Buffer.from(...parts) }),
  });
  Object.defineProperties(context, traps);
  context.global = vm.runInContext("globalThis", context);
  const module = { exports: {} };
  const ownRequire = (name) => modules[name.replace(/^node:/, "")] || refuse(`the module ${name}`);
  ownRequire.main = module;
  const names = ["exports", "require", "module", "__filename", "__dirname"];
  const program = vm.compileFunction(source, names, { filename, parsingContext: context });
  program.call(module.exports, module.exports, ownRequire, module, filename, path.dirname(filename));
}

/** @param {number} code */
function awaitRequest(code) {
  reply(code);
  const request = Buffer.alloc(MAX_REQUEST);
  const length = fs.readSync(REQUESTS, request);
  if (length === 0) {
    process.exit(0);
  }
  setImmediate(start, request.toString("utf8", 0, length).split(/\s/).filter(Boolean));
}

process.on("uncaughtException", () => {
  end(1);
  // Keeps the event loop turning, so that `beforeExit` still comes.
  setImmediate(() => {});
});
// A run is over when it has left nothing in the event loop, just as a process is.
process.on("beforeExit", () => awaitRequest(run.status));
// What node hands to the program is no instance of the fresh context's own classes.
if (/instanceof\s+(\w*Error|\w+Array|ArrayBuffer|Object|Function|Promise)\b/.test(source)) {
  refuse("instanceof on a built-in class");
}
awaitRequest(READY);
