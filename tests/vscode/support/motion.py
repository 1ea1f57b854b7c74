"""Watching the extension's animations from inside the page, frame by frame."""

from playwright.sync_api import Page

_WATCH = """() => {
  window.motions = [];
  if (window.isWatchingMotions) return;
  window.isWatchingMotions = true;
  document.addEventListener("transitionrun", ({ target, propertyName, pseudoElement }) => {
    if (propertyName !== "transform" || !target.closest(".view-line")) return;
    const style = getComputedStyle(target, pseudoElement);
    const [animation] = target.getAnimations({ subtree: true });
    const text = (pseudoElement ? style.content : target.textContent).replace(/\\s/g, " ");
    const seconds = parseFloat(style.transitionDuration);
    const easing = style.transitionTimingFunction;
    const motion = { text, seconds, easing, shifts: [], isOver: false };
    motions.push(motion);
    (function sample() {
      motion.isOver = animation?.playState !== "running";
      if (motion.isOver) return;
      motion.shifts.push(new DOMMatrix(style.transform).m41);
      requestAnimationFrame(sample);
    })();
  });
}"""


class Motions:
    """The CSS transforms that run on the editor's lines from now on."""

    def __init__(self, page: Page) -> None:
        self._page = page
        page.evaluate(_WATCH)

    def all(self) -> list[dict]:
        return self._page.evaluate("motions")

    def finished(self, seconds: float) -> dict:
        """Waits for one of this duration. Its ``shifts`` are sideways, in pixels, one a frame."""
        return self._page.wait_for_function(
            """(seconds) => {
                const matching = motions.filter((motion) => motion.seconds === seconds);
                const longest = matching.sort((a, b) => b.shifts.length - a.shifts.length)[0];
                return matching.every((motion) => motion.isOver) && longest;
            }""",
            arg=seconds,
            polling=100,
        ).json_value()
