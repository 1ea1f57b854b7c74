/** The book's chapters: open, add, rename and reorder. */

import { element } from "../../../shared/elements";
import { question, returnToText } from "../controls/question";
import { button, labelled, refill, textField } from "../controls/widgets";
import { phrase } from "../language";
import type { ChapterFile } from "../server/messages";
import type { Workspace } from "../workspace";
import { note, type Panel } from "./panel";

export function chaptersPanel(workspace: Workspace): Panel {
  const { connection, view } = workspace;
  const root = element("div", "chapters");
  const chapters = () => workspace.state.book?.chapters ?? [];
  let isAsking = false;

  function ask(
    place: HTMLElement,
    name: string,
    confirm: string,
    use: (name: string) => Promise<unknown>,
  ) {
    const field = textField(phrase("Chapter name", "章节名称"), name);
    const { form } = question(field, confirm, use, (typedAhead) => {
      isAsking = false;
      draw();
      returnToText(view, typedAhead);
    });
    isAsking = true;
    place.replaceChildren(form);
    field.select();
  }

  function move(index: number, by: number): unknown {
    const uris = chapters().map(({ uri }) => uri);
    if (!uris[index + by]) return;
    uris.splice(index + by, 0, ...uris.splice(index, 1));
    return connection.request("room/orderChapters", { uris });
  }

  function row(file: ChapterFile, index: number): HTMLElement {
    const { uri, name } = file;
    const open = button(name, () => workspace.open(file).then(() => view.focus()), "name");
    const rename = () =>
      ask(item, name, phrase("Rename", "改名"), async (wanted) => {
        if (wanted !== name) await connection.request("room/renameChapter", { uri, name: wanted });
      });
    const arrow = (sign: string, by: number, label: string) =>
      Object.assign(
        labelled(
          button(sign, () => move(index, by), "icon"),
          label,
        ),
        {
          ariaDisabled: String(!chapters()[index + by]),
        },
      );
    const item: HTMLElement = element(
      "li",
      "",
      open,
      labelled(button("✎", rename, "icon"), phrase(`Rename ${name}`, `重命名 ${name}`)),
      arrow("↑", -1, phrase(`Move ${name} up`, `上移 ${name}`)),
      arrow("↓", 1, phrase(`Move ${name} down`, `下移 ${name}`)),
    );
    if (uri === workspace.chapter?.uri) open.ariaCurrent = "page";
    return item;
  }

  function draw(): void {
    if (isAsking) return;
    const next = chapters().length + 1;
    const add = () =>
      ask(end, phrase(`Chapter ${next}`, `第${next}章`), phrase("Add", "添加"), async (name) =>
        workspace.open(await connection.request("room/addChapter", { name })),
      );
    const end: HTMLElement = element("div", "", button(phrase("Add a chapter", "添加章节"), add));
    const { folder, problems = [] } = workspace.state.book ?? {};
    refill(
      root,
      element("ol", "", ...chapters().map(row)),
      end,
      ...[...problems, folder].map(note),
    );
  }

  workspace.stateChanged.on(draw);
  workspace.opened.on(draw);
  return {
    title: phrase("Chapters", "目录"),
    element: root,
    refresh: () => workspace.refreshState(),
  };
}
