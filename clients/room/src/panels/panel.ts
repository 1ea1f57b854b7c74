import { element, type Child } from "../../../shared/elements";
import { button, refill } from "../controls/widgets";
import { phrase } from "../language";

const PAGE = 50;

export interface Panel {
  title: string;
  element: HTMLElement;
  /** Called when it is shown, and while it is, for each chapter that is opened. */
  refresh?: () => unknown;
  /** Set by the toolbar. */
  reveal?: () => void;
}

export function note(text: Child): HTMLElement {
  return element("p", "quiet", text);
}

/** The newest first, and no more than a page until the writer asks. */
export function showNewest<Item>(
  parent: HTMLElement,
  oldestFirst: Item[],
  row: (item: Item) => HTMLElement,
  count = PAGE,
): void {
  const older = button(phrase("Show older", "更早的"), () =>
    showNewest(parent, oldestFirst, row, count + PAGE),
  );
  const rows = oldestFirst.slice(-count).reverse().map(row);
  refill(parent, element("ol", "entries", ...rows), oldestFirst.length > count && older);
}
