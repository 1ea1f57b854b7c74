/** Builds dist/ (our wheel, the sounds, the bundles) and writes the .vsix. */

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { execFileSync, spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { resolve } from "node:path";
import process from "node:process";

const ROOT = resolve("../..");
const IS_USABLE = "import sys, pip; sys.exit(sys.version_info < (3, 11))";
// Run by path, the module needs none of the server's dependencies.
const WRITE_SOUNDS = `
import pathlib, runpy, sys, typing
sounds = runpy.run_path(sys.argv[1])
for name in typing.get_args(sounds["Sound"]):
    pathlib.Path("dist", name + ".wav").write_bytes(sounds["wav_bytes"](name))
`;

const python = [
  process.env.PYTHON,
  resolve(ROOT, ".venv/bin/python"),
  "python3",
  "python",
  "py",
].find((command) => command && spawnSync(command, ["-c", IS_USABLE]).status === 0);
if (!python) throw new Error("Packaging needs Python 3.11 or later with pip. Name it in PYTHON.");
const runPython = (...args) => execFileSync(python, args, { stdio: "inherit" });

rmSync("dist", { recursive: true, force: true });
runPython("-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist", ROOT);
runPython("-c", WRITE_SOUNDS, resolve(ROOT, "server/impetus_lock/audio/sounds.py"));

const bundle = { bundle: true, minify: true, outdir: "dist", target: "es2022" };
await build({
  ...bundle,
  entryPoints: ["src/extension.ts"],
  platform: "node",
  external: ["vscode"],
});
await build({ ...bundle, entryPoints: ["webviews/*.ts", "webviews/*.css"] });

await createVSIX({
  packagePath: "impetus-lock.vsix",
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
