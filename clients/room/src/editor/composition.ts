import { Signal } from "../signal";

/** CodeMirror may read an input method's last change a moment after the browser's event. */
const SETTLE_MS = 50;

/** Whether an input method is at work. An edit made meanwhile would garble its text. */
export class Composition {
  readonly changed = new Signal<boolean>();
  isActive = false;
  private timer: number | undefined;
  private waiting: (() => void)[] = [];

  constructor(text: HTMLElement) {
    text.addEventListener("compositionstart", () => {
      clearTimeout(this.timer);
      this.set(true);
    });
    text.addEventListener("compositionend", () => {
      this.timer = setTimeout(() => this.set(false), SETTLE_MS);
    });
  }

  async end(): Promise<void> {
    if (this.isActive) await new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  /** For a composition whose text has been taken away, which then ends with no event. */
  abandon(): void {
    this.set(false);
  }

  private set(isActive: boolean): void {
    if (isActive === this.isActive) return;
    this.isActive = isActive;
    this.changed.emit(isActive);
    if (!isActive) for (const resume of this.waiting.splice(0)) resume();
  }
}
