/** Something that happens, for any part of the page to listen to. */
export class Signal<Value = void> {
  private readonly listeners: ((value: Value) => void)[] = [];

  on(listener: (value: Value) => void): void {
    this.listeners.push(listener);
  }

  emit(value: Value): void {
    for (const listener of this.listeners) listener(value);
  }
}
