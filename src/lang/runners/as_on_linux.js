// Loaded before a program on macOS and Windows, so that it finds its input as on a judge.
"use strict";
const fs = require("fs");
const os = require("os");

/** @param {unknown} name */
function isStdin(name) {
  return typeof name === "string" && /(^|[\\/])dev[\\/]stdin$/.test(name);
}

const { createReadStream, openSync, readFile, readFileSync } = fs;

/**
 * Linux opens a redirected file afresh, so each read by name gets all of it.
 * @param {string | {encoding?: string} | undefined} options
 */
function readStdin(options) {
  const facts = fs.fstatSync(0);
  if (!facts.isFile()) {
    return readFileSync(0, options);
  }
  const bytes = Buffer.alloc(facts.size);
  fs.readSync(0, bytes, 0, bytes.length, 0);
  const encoding = typeof options === "string" ? options : options?.encoding;
  return encoding ? bytes.toString(encoding) : bytes;
}

fs.readFileSync = (name, options) => (isStdin(name) ? readStdin(options) : readFileSync(name, options));
fs.readFile = (name, ...rest) => readFile(isStdin(name) ? 0 : name, ...rest);
fs.openSync = (name, ...rest) => (isStdin(name) ? 0 : openSync(name, ...rest));
fs.createReadStream = (name, options) => {
  const settings = typeof options === "string" ? { encoding: options } : options;
  return createReadStream(name, isStdin(name) ? { ...settings, fd: 0, autoClose: false } : options);
};

// Programs choose between /dev/stdin and a file of their author's by the platform.
Object.defineProperty(process, "platform", { value: "linux" });
Object.defineProperty(os, "EOL", { value: "\n" });
os.platform = () => "linux";
