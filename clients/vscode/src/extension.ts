import type * as vscode from "vscode";
import { offerApiKey } from "./controls/apiKey";
import { offerHistory } from "./controls/history";
import { offerModes } from "./controls/modes";
import { offerPractice } from "./controls/practice";
import { showStatus } from "./controls/statusBar";
import { reportActivity } from "./editing/activity";
import { Composition } from "./editing/composition";
import { EditQueue } from "./editing/queue";
import { takeServerEdits } from "./editing/serverEdits";
import { routeUndo } from "./editing/undo";
import { showEffects } from "./feedback/effects";
import { playSounds } from "./feedback/speaker";
import { keepCursorOut } from "./locks/cursor";
import { guardDeletion } from "./locks/deletion";
import { drawLocks } from "./locks/marks";
import { Manuscripts } from "./manuscripts";
import { Server } from "./server/server";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  server = new Server(context);
  const manuscripts = new Manuscripts(context, server);
  const composition = new Composition(context);
  const queue = new EditQueue(server.log);

  reportActivity(context, server, composition);
  takeServerEdits(context, server, queue, composition);
  routeUndo(context, server, manuscripts, queue);

  drawLocks(context, server, manuscripts);
  guardDeletion(context, server, manuscripts, queue);
  keepCursorOut(context, manuscripts, composition);

  showEffects(context, server, manuscripts);
  playSounds(context, server);

  showStatus(context, server, manuscripts);
  offerModes(context, server, manuscripts);
  offerHistory(context, server);
  offerApiKey(context);
  offerPractice(context);

  void server.restart();
}

export function deactivate(): Promise<void> | undefined {
  return server?.stop();
}
