/**
 * Sound in a remote or browser window, where the server's speakers are not the writer's.
 * Extensions have no audio API, so a small view in the Explorer plays it. A view starts only
 * once it is shown. Until then its `when` clause lets it exist only while the Explorer is showing,
 * so that opening it cannot take the sidebar from anything else.
 */

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { createItem, updateItem } from "../controls/statusBar";
import { phrase } from "../language";
import { SOUNDS, type Sound } from "../../../shared/protocol";
import { IS_REMOTE, type Server } from "../server/server";
import { setWhenClause } from "../whenClauses";

const VIEW = "impetusLock.speaker";
const SHOW = "impetusLock.showSpeaker";

export function playSounds(context: vscode.ExtensionContext, server: Server): void {
  if (!IS_REMOTE) return;
  let player: vscode.Webview | undefined;
  let hasOpened = false;
  let missed: Sound | undefined;
  const offer = createItem("sound", 0);

  function offerSound(): void {
    updateItem(offer, {
      text: `$(mute) ${phrase("Allow sound", "允许播放音效")}`,
      tooltip: phrase(
        "This window plays sounds from a small view in the Explorer. Click to open it.",
        "这个窗口通过资源管理器里的一个小视图播放音效。点击打开。",
      ),
      command: SHOW,
    });
  }

  async function show(): Promise<void> {
    offer.hide();
    setWhenClause("keepsSpeaker", true);
    await vscode.commands.executeCommand(`${VIEW}.open`, { preserveFocus: true });
  }

  async function openIfExplorerShows(): Promise<void> {
    await vscode.commands.executeCommand(`${VIEW}.open`, { preserveFocus: true });
    if (!hasOpened) offerSound();
  }

  function resolveWebviewView(view: vscode.WebviewView): void {
    const { webview } = view;
    hasOpened = true;
    offer.hide();
    setWhenClause("keepsSpeaker", true);
    webview.options = { enableScripts: true, localResourceRoots: [context.extensionUri] };
    webview.html = page(webview, context.extensionUri);
    webview.onDidReceiveMessage((message: "ready" | "blocked") => {
      if (message === "blocked") return view.visible ? undefined : offerSound();
      player = webview;
      if (missed) void webview.postMessage(missed);
      missed = undefined;
    });
    view.onDidDispose(() => (player = undefined));
  }

  server.on("impetus/feedback", (_, { sound }) => {
    if (!sound) return;
    if (player) {
      void player.postMessage(sound);
    } else if (!hasOpened) {
      // Only until then: a writer who hides the view again has answered.
      missed = sound;
      void openIfExplorerShows();
    }
  });

  setWhenClause("playsSound", true);
  const options = { webviewOptions: { retainContextWhenHidden: true } };
  context.subscriptions.push(
    offer,
    vscode.commands.registerCommand(SHOW, show),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("impetus.sound")) offer.hide();
    }),
    vscode.window.registerWebviewViewProvider(VIEW, { resolveWebviewView }, options),
  );
}

function page(webview: vscode.Webview, root: vscode.Uri): string {
  const nonce = randomUUID();
  const address = (file: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(root, file)).toString();
  return `<!DOCTYPE html>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; media-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
    <p>${phrase("Impetus Lock plays its sounds from here.", "Impetus Lock 从这里播放音效。")}</p>
    <button hidden>${phrase("Allow sound", "允许播放音效")}</button>
    ${SOUNDS.map((sound) => `<audio id="${sound}" src="${address(`dist/${sound}.wav`)}" preload="auto"></audio>`).join("")}
    <script nonce="${nonce}" src="${address("dist/sounds.js")}"></script>`;
}
