/** Markdown as quiet type. Only what is in view is parsed, so a key costs the same in any book. */

import type { Range, Text } from "@codemirror/state";
import {
  Decoration,
  ViewPlugin,
  type DecorationSet,
  type EditorView,
  type ViewUpdate,
} from "@codemirror/view";
import { parser, Strikethrough, type InlineParser } from "@lezer/markdown";

/** How far above the view a paragraph's start is looked for. */
const REACH = 2000;
const FRONT_MATTER = /^(---|\+\+\+)\n[^]*?\n\1$/m;
const MARKUP = /[\\`<*_~[\]!]|$/g;

/** Passes over plain words in one step. Otherwise every rule is tried at every letter. */
const plainWords: InlineParser = {
  name: "PlainWords",
  before: "Escape",
  parse({ text, offset }, _, at) {
    MARKUP.lastIndex = at - offset;
    const end = offset + (MARKUP.exec(text)?.index ?? 0);
    return end > at ? end : -1;
  },
};

const markdownParser = parser.configure([Strikethrough, { parseInline: [plainWords] }]);
const mark = (name: string) => Decoration.mark({ class: `md-${name}` });
const line = (name: string) => Decoration.line({ class: `md-${name}` });
const SYNTAX = mark("syntax");
const MARKS: Partial<Record<string, Decoration>> = {
  Emphasis: mark("emphasis"),
  StrongEmphasis: mark("strong"),
  Strikethrough: mark("struck"),
  InlineCode: mark("code"),
  CodeText: mark("code"),
  URL: SYNTAX,
  Comment: SYNTAX,
  CommentBlock: SYNTAX,
};
const LINES: Partial<Record<string, Decoration>> = {
  ATXHeading1: line("title"),
  ATXHeading2: line("heading"),
  ATXHeading3: line("subheading"),
  ATXHeading4: line("subheading"),
  SetextHeading1: line("title"),
  SetextHeading2: line("heading"),
  HorizontalRule: line("break"),
  QuoteMark: line("quote"),
};

export const markdown = ViewPlugin.define(
  (view) => ({
    decorations: styles(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.decorations = styles(update.view);
    },
  }),
  { decorations: ({ decorations }) => decorations },
);

function styles({ state: { doc }, visibleRanges }: EditorView): DecorationSet {
  const ranges: Range<Decoration>[] = [];
  let parsedTo = frontMatterEnd(doc);
  if (parsedTo) ranges.push(SYNTAX.range(0, parsedTo));
  for (const visible of visibleRanges) {
    const start = Math.max(parsedTo, paragraphStart(doc, visible.from));
    parsedTo = Math.max(start, visible.to);
    markdownParser.parse(doc.sliceString(start, parsedTo)).iterate({
      enter({ name, from, to }) {
        const inline = name.endsWith("Mark") ? SYNTAX : MARKS[name];
        if (inline && from < to) ranges.push(inline.range(start + from, start + to));
        const whole = LINES[name];
        if (whole) ranges.push(whole.range(doc.lineAt(start + from).from));
      },
    });
  }
  return Decoration.set(ranges, true);
}

function paragraphStart(doc: Text, offset: number): number {
  const from = Math.max(0, offset - REACH);
  return from + Math.max(0, doc.sliceString(from, offset).lastIndexOf("\n\n"));
}

function frontMatterEnd(doc: Text): number {
  const found = FRONT_MATTER.exec(doc.sliceString(0, REACH));
  return found?.index === 0 ? found[0].length : 0;
}
