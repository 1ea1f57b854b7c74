/** Each start of the room has a new secret. Its first tab passes that on to those left waiting. */

import type { Connection } from "./connection";

interface Announcement {
  path: string;
  chapters: string[];
}

export function shareAddress(
  connection: Connection,
  chapters: string[],
  openChapter: () => string | undefined,
): void {
  const channel = new BroadcastChannel("address");
  channel.onmessage = ({ data }: MessageEvent<Announcement>) => {
    if (!connection.isOpen && data.chapters.includes(openChapter() ?? ""))
      history.replaceState(null, "", data.path + location.search);
  };
  channel.postMessage({ path: location.pathname, chapters } satisfies Announcement);
}
