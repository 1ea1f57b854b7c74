/** Find and replace, in the writer's prose only. */

import {
  closeSearchPanel,
  findNext,
  findPrevious,
  getSearchQuery,
  replaceAll,
  replaceNext,
  search,
  SearchQuery,
  setSearchQuery,
} from "@codemirror/search";
import { EditorView, runScopeHandlers, type Command, type Panel } from "@codemirror/view";
import { element } from "../../../shared/elements";
import { button, textField, toggle } from "../controls/widgets";
import { phrase } from "../language";
import { isInLock } from "./locks";

const MOST_COUNTED = 999;

export const findAndReplace = search({
  top: true,
  createPanel,
  scrollToMatch: (range) => EditorView.scrollIntoView(range, { y: "center" }),
});

function createPanel(view: EditorView): Panel {
  const last = getSearchQuery(view.state);
  const sought = textField(phrase("Find", "查找"), last.search);
  const replacement = textField(phrase("Replace with", "替换为"), last.replace);
  const count = Object.assign(element("span", "count quiet"), { role: "status" });
  const options = { caseSensitive: last.caseSensitive, wholeWord: last.wholeWord };

  function commit(): void {
    const query = new SearchQuery({
      ...options,
      search: sought.value,
      replace: replacement.value,
      literal: true,
      test: (_match, state, from, to) => !isInLock(state, from, to),
    });
    view.dispatch({ effects: setSearchQuery.of(query) });
  }

  function showCount(): void {
    const query = getSearchQuery(view.state);
    const matches = query.valid ? query.getCursor(view.state) : undefined;
    let found = 0;
    while (found <= MOST_COUNTED && matches?.next().done === false) found++;
    const figure = found > MOST_COUNTED ? `${MOST_COUNTED}+` : found;
    count.textContent = matches ? phrase(`${figure} found`, `找到 ${figure} 处`) : "";
  }

  const action = (label: string, command: Command) => button(label, () => void command(view));
  const option = (label: string, name: keyof typeof options) =>
    toggle(label, options[name], (isOn) => {
      options[name] = isOn;
      commit();
    });
  const dom = element(
    "div",
    "find",
    element(
      "div",
      "row",
      sought,
      action(phrase("Previous", "上一个"), findPrevious),
      action(phrase("Next", "下一个"), findNext),
      option(phrase("Match case", "区分大小写"), "caseSensitive"),
      option(phrase("Whole words", "全词匹配"), "wholeWord"),
    ),
    element(
      "div",
      "row",
      replacement,
      action(phrase("Replace", "替换"), replaceNext),
      action(phrase("Replace all", "全部替换"), replaceAll),
      count,
      action(phrase("Close", "关闭"), closeSearchPanel),
    ),
  );
  dom.role = "search";
  sought.setAttribute("main-field", "true");
  dom.addEventListener("input", commit);
  dom.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) {
      const find = event.shiftKey ? findPrevious : findNext;
      (event.target === sought ? find : replaceNext)(view);
    } else if (!runScopeHandlers(view, event, "search-panel")) return;
    event.preventDefault();
  });

  return {
    dom,
    top: true,
    mount() {
      sought.select();
      queueMicrotask(commit);
    },
    update({ state, transactions }) {
      const query = getSearchQuery(state);
      if (!query.test) {
        // CodeMirror has made a query from the selection, and that one would match in locks.
        sought.value = query.search;
        queueMicrotask(commit);
      }
      const isNew = transactions.some(
        (each) =>
          each.isUserEvent("input.replace") || each.effects.some((e) => e.is(setSearchQuery)),
      );
      if (isNew) showCount();
    },
  };
}
