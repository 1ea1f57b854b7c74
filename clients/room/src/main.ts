/** Starts the page, and lists its parts. */

import { element } from "../../shared/elements";
import type { Mode } from "../../shared/protocol";
import { reportActivity } from "./chapter/activity";
import { Drafts } from "./chapter/drafts";
import { followDisk } from "./chapter/merges";
import { mentionOtherDrafts } from "./chapter/recovery";
import { takeServerEdits } from "./chapter/serverEdits";
import { followStatus } from "./chapter/status";
import { keepKeyboardInText } from "./controls/focus";
import { hint } from "./controls/hint";
import { Modes } from "./controls/modes";
import { notices, notify, reportFailure } from "./controls/notices";
import { applyPreferences } from "./controls/preferences";
import { returnToText } from "./controls/question";
import { resume } from "./controls/recap";
import { saveState } from "./controls/saveState";
import { statusBar } from "./controls/statusBar";
import { toolbar } from "./controls/toolbar";
import { attempt } from "./controls/widgets";
import { playEffects } from "./editor/effects";
import { languageTag } from "./language";
import { agentPanel } from "./panels/agent";
import { castPanel } from "./panels/cast";
import { chaptersPanel } from "./panels/chapters";
import { exportPanel } from "./panels/exporting";
import { historyPanel } from "./panels/history";
import { loopPanel } from "./panels/loop";
import { progressPanel } from "./panels/progress";
import { settingsPanel } from "./panels/settings";
import { versionsPanel } from "./panels/versions";
import { Connection } from "./server/connection";
import { shareAddress } from "./server/restarts";
import { offerToStart } from "./welcome";
import { Workspace } from "./workspace";

const WARNING = 2;

async function start(): Promise<void> {
  const connection = new Connection();
  const isOpen = new Promise((resolve) => connection.opened.on(resolve));
  connection.on("window/showMessage", ({ type, message }) =>
    notify(message, type <= WARNING ? "warning" : "info"),
  );
  connection.open();
  applyPreferences();
  document.body.append(notices);
  const [drafts] = await Promise.all([Drafts.open(), isOpen]);
  const { mode, recap, lastOpened, ...entered } = await connection.request("room/enter", {});
  document.documentElement.lang = languageTag(entered.language);
  const started = entered.book?.chapters.length ? null : await offerToStart(connection, entered);
  const state = started?.state ?? entered;

  const workspace = new Workspace(connection, drafts, state);
  const page = assemble(workspace, mode);
  const chapters = state.book?.chapters ?? [];
  const wanted = [new URLSearchParams(location.search).get("chapter"), lastOpened];
  const [first] = [
    ...wanted.flatMap((uri) => chapters.filter((each) => each.uri === uri)),
    ...chapters.slice(-1),
  ];
  shareAddress(
    connection,
    chapters.map(({ uri }) => uri),
    () => workspace.chapter?.uri,
  );
  // Nothing is shown before the text is whole, so that no key falls into the wrong one.
  if (first) await workspace.open(first).catch(reportFailure);
  const typedAhead = await started?.typedAhead();
  document.body.replaceChildren(...page);
  if (recap && first?.uri === lastOpened) resume(workspace, recap);
  workspace.showCursor();
  returnToText(workspace.view, typedAhead);
  for (const problem of state.book?.problems ?? []) notify(problem, "warning");
  await mentionOtherDrafts(workspace);
}

function assemble(workspace: Workspace, mode: Mode | null): HTMLElement[] {
  const { view } = workspace;
  const modes = new Modes(workspace, mode);
  const saving = saveState(workspace);
  const progress = progressPanel(workspace);
  const { bar, side } = toolbar(workspace, chaptersPanel(workspace), [
    progress,
    historyPanel(workspace),
    versionsPanel(workspace),
    castPanel(workspace),
    loopPanel(workspace),
    agentPanel(workspace),
    exportPanel(workspace),
    settingsPanel(workspace),
  ]);
  const main = element("main", "", saving.alert, view.dom, notices, hint(workspace, modes));

  followStatus(workspace);
  followDisk(workspace);
  takeServerEdits(workspace);
  reportActivity(workspace);
  playEffects(workspace);
  keepKeyboardInText(view);
  view.dom.addEventListener("click", ({ target, detail: clicks }) => {
    if (!(target instanceof HTMLButtonElement && target.matches(".dismiss, .swap"))) return;
    const command = target.matches(".swap") ? "impetus.swap" : "impetus.dismiss";
    if (clicks <= 1) attempt(() => workspace.current.command(command, { lockId: target.value }));
    view.focus();
  });
  workspace.attached.on(({ uri }) =>
    history.replaceState(null, "", `?${new URLSearchParams({ chapter: uri }).toString()}`),
  );
  workspace.stateChanged.on(() => {
    if (languageTag(workspace.state.language) !== document.documentElement.lang) location.reload();
  });
  return [bar, side, main, statusBar(workspace, modes, saving.label, progress)];
}

start().catch(reportFailure);
