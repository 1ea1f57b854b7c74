/** Bringing back typing that a tab or a room did not live to save. */

import { download } from "../controls/download";
import { notify } from "../controls/notices";
import { phrase } from "../language";
import { ignoreDisconnection, type Connection } from "../server/connection";
import type { Workspace } from "../workspace";
import type { ChangeLog } from "./changeLog";
import type { Chapter } from "./chapter";
import { textOf, type DraftHead } from "./drafts";
import { takeMerge } from "./merges";

/** The room needs a moment to save for a tab that has just closed. */
const LAST_SAVE_MS = 1000;

/** The last version that reached the file, though the page may not have been told of it. */
export async function lastSaved(
  connection: Connection,
  { id, uri, saved }: DraftHead,
  log: ChangeLog,
): Promise<number> {
  const receipt = await connection.request("room/receipt", { draft: id });
  const known = Math.min(Math.max(saved, receipt ?? 0), log.version);
  const file = await connection.request("room/read", { uri }).catch(() => undefined);
  return (file && log.versionOf(textOf(file.text), known)) ?? known;
}

/** Ends once the drafts of closed tabs are in. Those of open tabs follow if these ever close. */
export async function recoverDrafts(workspace: Workspace, chapter: Chapter): Promise<void> {
  const inUse = await draftsInUse();
  for (const { id, uri } of await workspace.drafts.list()) {
    if (uri !== chapter.uri || id === chapter.draftId) continue;
    const recovery = navigator.locks.request(id, async () => {
      if (inUse.has(id)) await new Promise((resolve) => setTimeout(resolve, LAST_SAVE_MS));
      await recover(workspace, chapter, id).catch(ignoreDisconnection);
    });
    if (!inUse.has(id)) await recovery;
  }
}

/** Unsaved words of other chapters would otherwise wait unseen. */
export async function mentionOtherDrafts(workspace: Workspace): Promise<void> {
  const inUse = await draftsInUse();
  for (const { id, uri } of await workspace.drafts.list()) {
    if (inUse.has(id) || uri === workspace.chapter?.uri) continue;
    const unsaved = await unsavedPart(workspace, id);
    if (!unsaved) continue;
    const file = workspace.state.book?.chapters.find((chapter) => chapter.uri === uri);
    const name = decodeURIComponent(uri.slice(uri.lastIndexOf("/") + 1));
    const message = phrase(
      `This browser holds words of “${name}” that were never saved.`,
      `浏览器里还留着“${name}”未保存的文字。`,
    );
    const action = file
      ? { label: phrase("Open it", "打开"), run: () => workspace.open(file) }
      : { label: phrase("Download them", "下载"), run: () => download(name, unsaved.text) };
    const discard = { label: phrase("Discard", "丢弃"), run: () => workspace.drafts.remove(id) };
    notify(message, "warning", file ? [action] : [action, discard]);
  }
}

async function recover(workspace: Workspace, chapter: Chapter, id: string): Promise<void> {
  const unsaved = chapter.isAttached && (await unsavedPart(workspace, id));
  if (!unsaved) return;
  const merge = await takeMerge(workspace, chapter, "recovered", () =>
    workspace.connection.request("room/mergeDraft", { uri: chapter.uri, ...unsaved }),
  );
  if (!merge) return;
  if (await chapter.drafted) await workspace.drafts.remove(id);
  if (merge.edits.length && !merge.bothChanged)
    notify(phrase("Words that had not been saved are back.", "上次未保存的文字已恢复。"));
}

/** A draft that turns out to have been saved whole is removed. */
async function unsavedPart({ connection, drafts }: Workspace, id: string) {
  const draft = await drafts.load(id);
  const base = draft?.log.docAt(await lastSaved(connection, draft, draft.log));
  if (draft && base && !base.eq(draft.log.doc))
    return { base: base.toString(), text: draft.log.doc.toString() };
  await drafts.remove(id);
  return undefined;
}

async function draftsInUse(): Promise<Set<string | undefined>> {
  const { held = [] } = await navigator.locks.query();
  return new Set(held.map(({ name }) => name));
}
