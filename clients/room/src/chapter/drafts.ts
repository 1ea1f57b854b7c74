/**
 * Unsaved typing, kept in the browser so that it outlives the tab and the room.
 *
 * A draft is a text that was saved, and each change since: a key costs one small write, however
 * long the chapter. While its tab has the chapter open, that tab holds a Web Lock of its name.
 */

import { ChangeSet, Text } from "@codemirror/state";
import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from "idb";
import { afterPaint } from "../afterPaint";
import { ChangeLog } from "./changeLog";

export interface DraftHead {
  id: string;
  uri: string;
  /** The last version that is known to be in the file. */
  saved: number;
}

interface Schema extends DBSchema {
  heads: { key: string; value: DraftHead };
  /** By draft and version: the first is a whole text, and the rest are changes. */
  steps: { key: [string, number]; value: unknown };
}

type Writing = IDBPTransaction<Schema, ["heads", "steps"], "readwrite">;

export class Drafts {
  /** False from a failed write on, as when the disk is full, until a draft is begun afresh. */
  isKeeping: boolean;

  private constructor(private readonly database: IDBPDatabase<Schema> | undefined) {
    this.isKeeping = database !== undefined;
  }

  /** A browser that forbids storage can still write, with no drafts. */
  static async open(): Promise<Drafts> {
    try {
      const database = await openDB<Schema>("drafts", 1, {
        upgrade(created) {
          created.createObjectStore("heads", { keyPath: "id" });
          created.createObjectStore("steps");
        },
      });
      return new Drafts(database);
    } catch {
      return new Drafts(undefined);
    }
  }

  begin(head: DraftHead, savedText: Text): void {
    this.isKeeping = true;
    void this.write(({ heads, steps }) => [
      heads.put(head),
      steps.put(savedText.toString(), [head.id, head.saved]),
    ]);
  }

  /** Resolves to whether all of the draft is stored. */
  add(id: string, version: number, changes: ChangeSet): Promise<boolean> {
    return this.write(({ steps }) => [steps.put(changes.toJSON(), [id, version])]);
  }

  update(head: DraftHead): void {
    void this.write(({ heads }) => [heads.put(head)]);
  }

  async remove(id: string): Promise<void> {
    await this.write(({ heads, steps }) => [heads.delete(id), steps.delete(stepsOf(id))]);
  }

  async list(): Promise<DraftHead[]> {
    return (await this.database?.getAll("heads")) ?? [];
  }

  /** Undefined if it has been removed, or none of it could be stored. */
  async load(id: string): Promise<(DraftHead & { log: ChangeLog }) | undefined> {
    const reading = this.database?.transaction(["heads", "steps"]);
    if (!reading) return undefined;
    const [head, keys, [text, ...steps]] = await Promise.all([
      reading.objectStore("heads").get(id),
      reading.objectStore("steps").getAllKeys(stepsOf(id)),
      reading.objectStore("steps").getAll(stepsOf(id)),
    ]);
    if (!head || !keys[0] || typeof text !== "string") return undefined;
    const log = new ChangeLog(textOf(text), keys[0][1]);
    // What follows a write that failed cannot be applied.
    for (const [index, step] of steps.entries())
      if (keys[index + 1]?.[1] === log.version + 1) log.add(ChangeSet.fromJSON(step));
    return { ...head, log };
  }

  private write(requests: Requests): Promise<boolean> {
    return new Promise((resolve) => afterPaint(() => resolve(this.commit(requests))));
  }

  /** Begun and committed at once, so that it is not lost with a tab that closes now. */
  private async commit(requests: Requests): Promise<boolean> {
    try {
      if (!this.database) return (this.isKeeping = false);
      const writing = this.database.transaction(["heads", "steps"], "readwrite");
      const made = requests(storesOf(writing));
      writing.commit();
      await Promise.all([...made, writing.done]);
    } catch {
      this.isKeeping = false;
    }
    return this.isKeeping;
  }
}

type Requests = (stores: ReturnType<typeof storesOf>) => Promise<unknown>[];

function storesOf(writing: Writing) {
  return { heads: writing.objectStore("heads"), steps: writing.objectStore("steps") };
}

function stepsOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id, 0], [id, Infinity]);
}

export function textOf(text: string): Text {
  return Text.of(text.split("\n"));
}
