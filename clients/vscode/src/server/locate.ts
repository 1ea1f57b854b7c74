import { homedir } from "node:os";
import type * as vscode from "vscode";
import { phrase } from "../language";
import { bundledServer } from "./install";
import { findProgram, type Program } from "./programs";
import { configuredServerPath } from "./settings";

/** The `impetus` program: the configured one, else the one on the PATH, else our own. */
export async function locateServer(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): Promise<Program> {
  const configured = configuredServerPath();
  const command = findProgram(configured.replace(/^~(?=[\\/])/, homedir) || "impetus");
  if (command) return { command, args: [] };
  if (!configured) return bundledServer(context, log);
  throw new Error(
    phrase(
      `There is no program at ${configured}. Correct or clear the setting impetus.serverPath.`,
      `${configured} 不是可运行的程序。请修改或清空设置 impetus.serverPath。`,
    ),
  );
}
