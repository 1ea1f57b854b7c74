import type * as vscode from "vscode";
import { registerAgent } from "./agent/instruction";
import { registerReview } from "./agent/review";
import { registerApiKey } from "./controls/apiKey";
import { registerCast } from "./controls/cast";
import { registerBookExport } from "./controls/exportBook";
import { registerHistory } from "./controls/history";
import { registerModes } from "./controls/modes";
import { registerPractice } from "./controls/practice";
import { registerProgress } from "./controls/progress";
import { registerPrompt } from "./controls/prompt";
import { registerProviderSettings } from "./controls/providerSettings";
import { showStatus } from "./controls/statusBar";
import { reportActivity } from "./editing/activity";
import { repairClosedFiles } from "./editing/closedFiles";
import { Composition } from "./editing/composition";
import { markPastes } from "./editing/pastes";
import { EditQueue } from "./editing/queue";
import { guardSaves } from "./editing/saves";
import { ServerEdits } from "./editing/serverEdits";
import { routeUndo } from "./editing/undo";
import { showEffects } from "./feedback/effects";
import { playSounds } from "./feedback/sounds";
import { keepCursorOut } from "./locks/cursor";
import { guardDeletion } from "./locks/deletion";
import { drawLocks } from "./locks/decorations";
import { moveLinesPastLocks } from "./locks/lineMoves";
import { offerSwaps } from "./locks/swap";
import { registerIntents } from "./loop/intents";
import { showLoopStatus } from "./loop/status";
import { LoopView } from "./loop/view";
import { registerVoice } from "./loop/voice";
import { Manuscripts } from "./manuscripts";
import { limitProseLook } from "./proseLook";
import { ReadOnlyPages } from "./readOnlyPages";
import { Server } from "./server/server";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  server = new Server(context);
  const manuscripts = new Manuscripts(context, server);
  const composition = new Composition(context);
  const queue = new EditQueue(server.log);
  const serverEdits = new ServerEdits(context, server, queue, composition);
  const pages = new ReadOnlyPages(context, "impetus");

  reportActivity(context, server, composition);
  guardSaves(context, server, manuscripts, serverEdits);
  repairClosedFiles(context, server);
  routeUndo(context, server, manuscripts, queue);
  markPastes(context, server, manuscripts);

  limitProseLook(context, server.log);
  drawLocks(context, server, manuscripts);
  guardDeletion(context, server, manuscripts, queue);
  moveLinesPastLocks(context, server, manuscripts, queue);
  keepCursorOut(context, manuscripts, composition);
  offerSwaps(context, server, manuscripts);

  showEffects(context, server, manuscripts);
  playSounds(context, server);

  showStatus(context, server, manuscripts);
  registerModes(context, server, manuscripts);
  registerHistory(context, server, manuscripts);
  registerCast(context, server);
  registerProgress(context, server);
  registerBookExport(context, server);
  registerApiKey(context);
  registerProviderSettings(context);
  registerPractice(context);
  registerPrompt(context, server, pages);

  registerAgent(context, server, pages);
  registerReview(context, server);

  const loopView = new LoopView(context, server);
  showLoopStatus(context, server, loopView);
  registerIntents(context, server, loopView, pages);
  registerVoice(context, server, loopView);

  void server.restart();
}

export function deactivate(): Promise<void> | undefined {
  return server?.stop();
}
