/** Installing the wheel that the extension carries into the extension's own storage. */

import { createHash } from "node:crypto";
import * as fs from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";
import { causeOf, phrase } from "../language";
import { findProgram, run, type Program } from "./programs";

type Installer = (folder: string, wheel: string, signal: AbortSignal) => Promise<void>;

const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
const IS_RECENT = "import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 16))";
const INSTALLED = "server-";

export async function bundledServer(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): Promise<Program> {
  const wheel = await findWheel(context.asAbsolutePath("dist"));
  const digest = createHash("sha256").update(await fs.readFile(wheel));
  const folder = path.join(
    context.globalStorageUri.fsPath,
    INSTALLED + digest.digest("hex").slice(0, 12),
  );
  const server = pythonIn(folder, "-X", "utf8", "-m", "impetus_lock");
  if (!findProgram(server.command)) {
    const installers = await findInstallers();
    const title = phrase("Setting up Impetus Lock", "正在安装 Impetus Lock");
    const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
    await vscode.window.withProgress(options, (progress, token) => {
      progress.report({ message: phrase("this takes a minute, once…", "只需一次，大约一分钟……") });
      const cancellation = new AbortController();
      token.onCancellationRequested(() => cancellation.abort());
      return install(installers, wheel, folder, cancellation.signal, log);
    });
  }
  return server;
}

async function findWheel(folder: string): Promise<string> {
  const name = (await fs.readdir(folder)).find((file) => file.endsWith(".whl"));
  if (name) return path.join(folder, name);
  throw new Error(
    phrase(
      "This copy of Impetus Lock is incomplete. Install the extension again.",
      "这份 Impetus Lock 不完整，请重新安装扩展。",
    ),
  );
}

async function findInstallers(): Promise<Installer[]> {
  const [python, uv] = [await findPython(), findProgram("uv")];
  const installers = [...(python ? [withPip(python)] : []), ...(uv ? [withUv(uv)] : [])];
  if (installers.length) return installers;
  throw new Error(
    phrase(
      "Impetus Lock needs Python 3.11 to 3.15 (from python.org), or uv. " +
        "Install one of them, then try again or restart VS Code.",
      "Impetus Lock 需要 Python 3.11 至 3.15（可从 python.org 下载），或者 uv。" +
        "安装其中之一后，请重试或重启 VS Code。",
    ),
  );
}

async function findPython(): Promise<Program | undefined> {
  for (const command of PYTHONS.flatMap((name) => findProgram(name) ?? [])) {
    const python = { command, args: ["-I"] };
    if (
      await run(python, ["-c", IS_RECENT]).then(
        () => true,
        () => false,
      )
    )
      return python;
  }
  return undefined;
}

function withPip(python: Program): Installer {
  return async (folder, wheel, signal) => {
    await run(python, ["-m", "venv", folder], { signal });
    await run(pythonIn(folder, "-m", "pip"), ["install", "--no-input", "--prefer-binary", wheel], {
      signal,
    });
  };
}

function withUv(command: string): Installer {
  const uv = { command, args: [] };
  return async (folder, wheel, signal) => {
    await run(uv, ["venv", "--no-project", "--python", ">=3.11,<3.16", folder], { signal });
    await run(uv, ["pip", "install", "--python", pythonIn(folder).command, wheel], { signal });
  };
}

/** Builds beside `folder` and renames, so that no window ever starts a half-made server. */
async function install(
  installers: Installer[],
  wheel: string,
  folder: string,
  signal: AbortSignal,
  log: vscode.LogOutputChannel,
): Promise<void> {
  const storage = path.dirname(folder);
  await fs.mkdir(storage, { recursive: true });
  let cause = "";
  for (const installer of installers) {
    const draft = await fs.mkdtemp(path.join(storage, "installing-"));
    try {
      await installer(draft, wheel, signal);
      if (findProgram(pythonIn(folder).command)) return; // Another window was quicker.
      await removeInstalled(storage);
      await fs.rename(draft, folder);
      return;
    } catch (error) {
      log.error(causeOf(error));
      cause = causeOf(error).split("\n").at(-1) ?? "";
    } finally {
      await remove(draft);
    }
  }
  throw new Error(
    signal.aborted
      ? phrase("Setting up Impetus Lock was cancelled.", "已取消安装 Impetus Lock。")
      : phrase(
          `Impetus Lock could not be set up. Check your connection and try again. (${cause})`,
          `Impetus Lock 安装失败，请检查网络后重试。（${cause}）`,
        ),
  );
}

async function removeInstalled(storage: string): Promise<void> {
  const names = (await fs.readdir(storage)).filter((name) => name.startsWith(INSTALLED));
  await Promise.all(names.map((name) => remove(path.join(storage, name))));
}

/** Windows refuses to remove what is in use. The next installation tries again. */
async function remove(folder: string): Promise<void> {
  await fs.rm(folder, { recursive: true, force: true }).catch(() => undefined);
}

function pythonIn(environment: string, ...args: string[]): Program {
  const python = process.platform === "win32" ? "Scripts/python.exe" : "bin/python";
  return { command: path.join(environment, python), args: ["-I", ...args] };
}
