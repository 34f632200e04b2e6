// Loaded before a program on macOS and Windows, so that it finds its input as on a judge.
"use strict";
const fs = require("fs");
const os = require("os");

/** @param {unknown} name */
function isStdin(name) {
  return typeof name === "string" && /(^|[\\/])dev[\\/]stdin$/.test(name);
}

const { createReadStream, openSync, readFile, readFileSync } = fs;
fs.readFile = (name, ...rest) => readFile(isStdin(name) ? 0 : name, ...rest);
fs.readFileSync = (name, ...rest) => readFileSync(isStdin(name) ? 0 : name, ...rest);
fs.openSync = (name, ...rest) => (isStdin(name) ? 0 : openSync(name, ...rest));
fs.createReadStream = (name, options) => {
  const settings = typeof options === "string" ? { encoding: options } : options;
  return createReadStream(name, isStdin(name) ? { ...settings, fd: 0, autoClose: false } : options);
};

// Programs choose between /dev/stdin and a file of their author's by the platform.
Object.defineProperty(process, "platform", { value: "linux" });
Object.defineProperty(os, "EOL", { value: "\n" });
os.platform = () => "linux";
