/** The server's life, and typed messages to and from it. Features outlive its restarts. */

import * as vscode from "vscode";
import {
  CloseAction,
  DidChangeConfigurationNotification,
  ErrorAction,
  ExecuteCommandRequest,
  MessageType,
  ShowMessageNotification,
  State,
  type Middleware,
} from "vscode-languageclient/node";
import { causeOf, phrase } from "../language";
import { say, type Severity } from "../messages";
import { Client } from "./client";
import { locateServer } from "./locate";
import { run, type Program } from "./programs";
import type {
  Arguments,
  DocumentToEditor,
  DocumentToServer,
  WithoutUri,
} from "../../../shared/perDocument";
import type {
  ButtonParams,
  Commands,
  Requests,
  ToEditor,
  ToServer,
} from "../../../shared/protocol";
import { changeReporter, type Origins } from "./didChange";
import { chosenSettings } from "./settings";

export const API_KEY = "impetus.apiKey";
/** Whether the server's machine may not be the one that the writer sits at. */
export const IS_REMOTE =
  vscode.env.remoteName !== undefined || vscode.env.uiKind === vscode.UIKind.Web;

const CRASHES_TOLERATED = 4;
const CRASH_MEMORY_MS = 180_000;
const SEVERITIES: Partial<Record<MessageType, Severity>> = {
  [MessageType.Error]: "Error",
  [MessageType.Warning]: "Warning",
};

type Listener = (params: never) => void;

export class Server {
  /** Features add their own before the server starts. */
  readonly middleware: Middleware = {};
  /** A feature may say where a change came from, in its own listener for changes. */
  readonly origins: Origins = new WeakMap();
  readonly log = vscode.window.createOutputChannel("Impetus Lock", { log: true });
  state: "starting" | "running" | "stopped" = "stopped";
  private readonly stateChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeState = this.stateChanged.event;
  private readonly listeners = new Map<string, Listener[]>();
  private client: Client | undefined;
  private program: Program | undefined;
  private transitions = Promise.resolve();
  private changesSent = Promise.resolve();
  private crashes: number[] = [];

  constructor(private readonly context: vscode.ExtensionContext) {
    const report = changeReporter(context, this.origins);
    this.middleware.didChange = (event) => (this.changesSent = report(this.client, event));
    this.middleware.workspace = { configuration: () => [chosenSettings(context.extension)] };
    context.subscriptions.push(
      this.log,
      vscode.commands.registerCommand("impetusLock.restart", () => this.restart()),
      vscode.commands.registerCommand("impetusLock.showLog", () => this.log.show()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.sendSettings()),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration("impetus.serverPath")) void this.restart();
        else if (event.affectsConfiguration("impetus")) this.sendSettings();
      }),
      context.secrets.onDidChange(() => this.restart()),
    );
  }

  /** Starts and stops take turns, so there are never two servers. */
  restart(): Promise<void> {
    return (this.transitions = this.stop().then(() => this.start()));
  }

  stop(): Promise<void> {
    return (this.transitions = this.transitions.then(async () => {
      const client = this.client;
      this.client = undefined;
      this.enter("stopped");
      await client?.dispose().catch((error: unknown) => this.log.info(causeOf(error)));
    }));
  }

  /** Listen before the server starts. Messages about closed documents are dropped. */
  on<M extends DocumentToEditor>(
    method: M,
    listener: (document: vscode.TextDocument, params: ToEditor[M]) => void,
  ): void {
    this.listen(method, (params: ToEditor[M]) => {
      const document = vscode.workspace.textDocuments.find(
        ({ uri }) => uri.toString() === params.uri,
      );
      if (document) listener(document, params);
    });
  }

  /** Like `on`, for Loop, whose messages are about no document. */
  onLoop<M extends Exclude<keyof ToEditor, DocumentToEditor>>(
    method: M,
    listener: (params: ToEditor[M]) => void,
  ): void {
    this.listen(method, listener);
  }

  async requestLoop<M extends keyof Requests>(
    method: M,
    params: Requests[M]["params"],
  ): Promise<Requests[M]["result"]> {
    const client = await this.upToDateClient();
    return client.sendRequest(method, params);
  }

  pressButton(pressed: boolean, atMs: number): void {
    this.send("impetus/button", { pressed, atMs } satisfies ButtonParams);
  }

  notify<M extends DocumentToServer>(
    method: M,
    document: vscode.TextDocument,
    params: WithoutUri<ToServer[M]>,
  ): void {
    this.send(method, { uri: document.uri.toString(), ...params });
  }

  async request<M extends keyof Requests>(
    method: M,
    document: vscode.TextDocument,
    params: WithoutUri<Requests[M]["params"]>,
  ): Promise<Requests[M]["result"]> {
    const client = await this.upToDateClient();
    return client.sendRequest(method, { uri: document.uri.toString(), ...params });
  }

  /** Like `request`, but ahead of whatever is sent next, such as the document's closing. */
  requestNow<M extends keyof Requests>(
    method: M,
    document: vscode.TextDocument,
    params: WithoutUri<Requests[M]["params"]>,
  ): Promise<Requests[M]["result"]> | undefined {
    return this.client?.sendRequest(method, { uri: document.uri.toString(), ...params });
  }

  async command<C extends keyof Commands>(
    command: C,
    document: vscode.TextDocument,
    params: Arguments<C>,
    cancellation?: vscode.CancellationToken,
  ): Promise<Commands[C]["result"]> {
    const client = await this.upToDateClient();
    const call = { command, arguments: [{ uri: document.uri.toString(), ...params }] };
    return client.sendRequest(ExecuteCommandRequest.type, call, cancellation) as Promise<
      Commands[C]["result"]
    >;
  }

  /** Runs a subcommand of the same `impetus` that serves the editor. */
  commandLine(...args: string[]): Promise<string> {
    return this.watchCommandLine(args);
  }

  /** Like `commandLine`, and hands over each line of stderr as it comes. */
  async watchCommandLine(args: string[], onComplaint?: (line: string) => void): Promise<string> {
    this.program ??= await locateServer(this.context, this.log);
    const env = { ...process.env, LANGUAGE: phrase("en", "zh"), PYTHONUTF8: "1" };
    return run(this.program, args, { env }, onComplaint);
  }

  private listen(method: string, listener: Listener): void {
    this.listeners.set(method, [...(this.listeners.get(method) ?? []), listener]);
  }

  private async upToDateClient(): Promise<Client> {
    await this.transitions;
    await this.changesSent;
    if (this.client) return this.client;
    throw new Error(
      phrase(
        "Impetus Lock is not running. Click it in the status bar to start it.",
        "Impetus Lock 没有运行。点击状态栏中的 Impetus Lock 即可启动。",
      ),
    );
  }

  private async start(): Promise<void> {
    this.enter("starting");
    try {
      this.program = await locateServer(this.context, this.log);
      this.log.info(`Starting ${this.program.command}`);
      await this.connect(this.program);
      this.enter("running");
    } catch (error) {
      this.client = undefined;
      this.enter("stopped");
      void this.offerRestart(causeOf(error));
    }
  }

  private async connect(program: Program): Promise<void> {
    const key = await this.context.secrets.get(API_KEY).then(undefined, () => undefined);
    const env = { ...process.env, ...(key && { IMPETUS_API_KEY: key }) };
    const client = new Client(program, env, IS_REMOTE, {
      middleware: this.middleware,
      outputChannel: this.log,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => {
          // The client must finish closing before it can be replaced.
          if (this.state === "running") setTimeout(() => this.crashed());
          return { action: CloseAction.DoNotRestart, handled: true };
        },
      },
    });
    for (const [method, listeners] of this.listeners) {
      client.onNotification(method, (params: unknown) => {
        listeners.forEach((listener) => listener(params as never));
      });
    }
    client.onNotification(ShowMessageNotification.type, ({ type, message }) => {
      void say(message, SEVERITIES[type]);
    });
    // The server would ask for them, but the answer comes after the first documents and commands.
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) this.sendSettings();
    });
    this.client = client;
    await client.start().catch(() => {
      throw new Error(
        phrase(
          `${program.command} did not start. The log says why.`,
          `${program.command} 未能启动，原因见日志。`,
        ),
      );
    });
  }

  private crashed(): void {
    const now = Date.now();
    this.crashes = [...this.crashes.filter((time) => now - time < CRASH_MEMORY_MS), now];
    if (this.crashes.length <= CRASHES_TOLERATED) {
      void this.restart();
      return;
    }
    this.crashes = [];
    void this.stop();
    void this.offerRestart(
      phrase(
        "Impetus Lock keeps stopping, so it is off. You can go on writing and saving.",
        "Impetus Lock 反复意外退出，已停用。你可以继续写作和保存。",
      ),
    );
  }

  private async offerRestart(problem: string): Promise<void> {
    const [again, showLog] = [phrase("Try again", "重试"), phrase("Show the log", "查看日志")];
    const choice = await vscode.window.showErrorMessage(problem, again, showLog);
    if (choice === again) await this.restart();
    else if (choice === showLog) this.log.show();
  }

  private sendSettings(): void {
    const impetus = chosenSettings(this.context.extension);
    this.send(DidChangeConfigurationNotification.method, { settings: { impetus } });
  }

  private send(method: string, params: object): void {
    this.client
      ?.sendNotification(method, params)
      .catch((error: unknown) => this.log.debug(causeOf(error)));
  }

  private enter(state: Server["state"]): void {
    this.state = state;
    this.stateChanged.fire();
  }
}
