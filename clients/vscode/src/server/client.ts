import { homedir } from "node:os";
import {
  LanguageClient,
  type InitializeParams,
  type LanguageClientOptions,
} from "vscode-languageclient/node";
import type { PluginCapabilities } from "../../../shared/protocol";
import type { Program } from "./programs";

export const MANUSCRIPTS = ["markdown", "plaintext"].flatMap((language) =>
  ["file", "untitled"].map((scheme) => ({ language, scheme })),
);

/** A language client that tells the server what this plugin does for itself. */
export class Client extends LanguageClient {
  private isDismissed = false;

  constructor(
    { command, args }: Program,
    env: NodeJS.ProcessEnv,
    private readonly playsSound: boolean,
    options: LanguageClientOptions,
  ) {
    // The default folder is the workspace, whose files must not be taken for code.
    const server = { command, args: [...args, "lsp"], options: { cwd: homedir(), env } };
    super("impetus", "Impetus Lock", server, { documentSelector: MANUSCRIPTS, ...options });
  }

  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    const impetus: PluginCapabilities = {
      pullEdits: true,
      drawsLocks: true,
      loopView: true,
      playsSound: this.playsSound,
    };
    params.capabilities.experimental = { impetus };
  }

  /** Given its type, the stock client lets a close overtake the save before it. By name it cannot. */
  override sendNotification(type: string | { method: string }, params?: unknown): Promise<void> {
    return super.sendNotification(typeof type === "string" ? type : type.method, params);
  }

  override dispose(timeout?: number): Promise<void> {
    this.isDismissed = true;
    return super.dispose(timeout);
  }

  /**
   * Logs only. The stock pop-ups are in English and name no remedy. A server that was asked to
   * stop is killed if it takes two seconds, which on a busy machine is no error.
   */
  override error(message: string, data?: unknown): void {
    if (this.isDismissed) this.info(message, data, false);
    else super.error(message, data, false);
  }
}
