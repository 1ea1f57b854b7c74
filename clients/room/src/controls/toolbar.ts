/** The bar above the text, and the panel beside it, which shows one thing at a time. */

import { openSearchPanel } from "@codemirror/search";
import { element } from "../../../shared/elements";
import { phrase } from "../language";
import type { Panel } from "../panels/panel";
import type { Workspace } from "../workspace";
import { attempt, button, labelled } from "./widgets";

export function toolbar(workspace: Workspace, chapters: Panel, tools: Panel[]) {
  const { view } = workspace;
  const heading = element("h2", "");
  const close = labelled(button("×", closePanel, "icon"), phrase("Close the panel", "关闭面板"));
  const body = element("div", "panel-body");
  const side = element("aside", "panel", element("div", "panel-head", heading, close), body);
  const title = element("h1", "");
  const buttons = new Map([chapters, ...tools].map((panel) => [panel, openerOf(panel)]));
  let shown: Panel | undefined;

  function openerOf(panel: Panel): HTMLButtonElement {
    panel.element.hidden = true;
    body.append(panel.element);
    panel.reveal = () => show(panel);
    const opener = button(panel.title, () => {
      const isByKey = document.activeElement === opener;
      if (shown === panel) return show(undefined);
      show(panel);
      if (isByKey) close.focus();
    });
    return opener;
  }

  function closePanel(): void {
    show(undefined);
    view.focus();
  }

  function show(wanted: Panel | undefined): void {
    shown = wanted;
    side.hidden = !shown;
    side.dataset.side = shown === chapters ? "left" : "right";
    heading.textContent = side.ariaLabel = shown?.title ?? "";
    for (const [panel, opener] of buttons) {
      panel.element.hidden = panel !== shown;
      opener.ariaExpanded = String(panel === shown);
    }
    attempt(() => shown?.refresh?.());
  }

  function drawTitle(): void {
    const names = new Set([workspace.state.book?.title, workspace.chapter?.file.name]);
    title.replaceChildren(...[...names].map((name) => element("span", "", name)));
    document.title = [...names].reverse().join(" · ");
  }

  side.addEventListener("keydown", ({ key, isComposing, target }) => {
    const isInField = target instanceof Element && target.matches("input, textarea");
    if (key === "Escape" && !isComposing && !isInField) closePanel();
  });
  workspace.opened.on(drawTitle);
  workspace.stateChanged.on(drawTitle);
  workspace.attached.on(() => attempt(() => shown?.refresh?.()));
  show(undefined);

  const [contents, ...others] = buttons.values();
  const find = button(phrase("Find", "查找"), () => openSearchPanel(view));
  const nav = element("nav", "tools", find, ...others);
  nav.ariaLabel = phrase("Tools", "工具");
  return { bar: element("header", "toolbar", contents, title, nav), side };
}
