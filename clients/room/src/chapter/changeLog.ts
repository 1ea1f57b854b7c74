import { ChangeSet, type Text } from "@codemirror/state";

/** A text's recent versions, for replies about an earlier one and for what is not yet saved. */
export class ChangeLog {
  private steps: { before: Text; changes: ChangeSet }[] = [];

  constructor(
    public doc: Text,
    public version: number,
  ) {}

  add(changes: ChangeSet, doc = changes.apply(this.doc)): void {
    this.steps.push({ before: this.doc, changes });
    this.doc = doc;
    this.version++;
  }

  has(version: number): boolean {
    return version <= this.version && this.version - version <= this.steps.length;
  }

  docAt(version: number): Text {
    return this.stepsSince(version)[0]?.before ?? this.doc;
  }

  changesSince(version: number): ChangeSet {
    return this.stepsSince(version).reduce(
      (all, { changes }) => all.compose(changes),
      ChangeSet.empty(this.docAt(version).length),
    );
  }

  forgetBefore(version: number): void {
    this.steps = this.stepsSince(version);
  }

  /** The latest version with this text, looking no further back than `oldest`. */
  versionOf(text: Text, oldest: number): number | undefined {
    if (this.doc.eq(text)) return this.version;
    const steps = this.stepsSince(oldest);
    const index = steps.findLastIndex(({ before }) => before.eq(text));
    return index < 0 ? undefined : this.version - steps.length + index;
  }

  private stepsSince(version: number): ChangeLog["steps"] {
    return this.steps.slice(Math.max(0, this.steps.length - (this.version - version)));
  }
}
