/** For a room with no book yet. */

import { element } from "../../shared/elements";
import { notices } from "./controls/notices";
import { question, type Question } from "./controls/question";
import { textField } from "./controls/widgets";
import { phrase } from "./language";
import type { Connection } from "./server/connection";
import type { RoomState } from "./server/messages";

interface NewBook extends Pick<Question, "typedAhead"> {
  state: RoomState;
}

/** Resolves once there is a book, whichever tab has started it. */
export function offerToStart(connection: Connection, state: RoomState): Promise<NewBook> {
  const field = textField(phrase("Title", "书名"), state.book?.title);
  const start = (title: string) => connection.request("room/startBook", { title });
  const { form, typedAhead } = question(field, phrase("Start writing", "开始写作"), start);
  const folder = state.book?.folder ?? state.booksFolder;
  const page = element(
    "main",
    "welcome",
    element("h1", "", phrase("Start a book", "开始一本新书")),
    element("p", "", phrase("A working title will do.", "先起个暂定的书名就好。")),
    form,
    element(
      "p",
      "quiet",
      phrase(
        `It will be kept as plain files in ${folder}. To open a manuscript that you have, run “impetus room” with its file or folder.`,
        `书稿会以普通文件的形式保存在 ${folder}。如果已有书稿，请运行“impetus room”并加上它的文件或文件夹。`,
      ),
    ),
    notices,
  );
  document.body.replaceChildren(page);
  field.select();
  return new Promise((resolve) =>
    connection.on("room/changed", (changed) => {
      if (changed.book?.chapters.length) resolve({ state: changed, typedAhead });
    }),
  );
}
