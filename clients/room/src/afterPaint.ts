/** Work that waits, in order, until the key that caused it is on the screen. */

/** A window that is covered may get no frames. */
const LONGEST_WAIT_MS = 50;

const waiting: (() => void)[] = [];
let timer: number | undefined;

export function afterPaint(work: () => void): void {
  waiting.push(work);
  if (document.hidden) return runWaitingWork();
  if (waiting.length > 1) return;
  timer = setTimeout(runWaitingWork, LONGEST_WAIT_MS);
  requestAnimationFrame(() => setTimeout(runWaitingWork));
}

export function runWaitingWork(): void {
  clearTimeout(timer);
  for (const work of waiting.splice(0)) work();
}

addEventListener("pagehide", runWaitingWork);
document.addEventListener("visibilitychange", runWaitingWork);
