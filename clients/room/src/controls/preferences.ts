/** What belongs to this browser rather than to the writer's settings. */

const DEFAULTS = { theme: "auto", size: "medium", hasSeenHint: "" };

type Name = keyof typeof DEFAULTS;

export function preference(name: Name): string {
  return remembered("localStorage", name) ?? DEFAULTS[name];
}

export function setPreference(name: Name, value: string): void {
  remember("localStorage", name, value);
  applyPreferences();
}

export function applyPreferences(): void {
  const shown = { theme: preference("theme"), size: preference("size") };
  Object.assign(document.documentElement.dataset, shown);
}

type Place = "localStorage" | "sessionStorage";

/** A browser may forbid storage, and even naming it then fails. */
export function remembered(place: Place, name: string): string | null {
  try {
    return window[place].getItem(name);
  } catch {
    return null;
  }
}

export function remember(place: Place, name: string, value: string): void {
  try {
    window[place].setItem(name, value);
  } catch (error) {
    console.warn(error);
  }
}
