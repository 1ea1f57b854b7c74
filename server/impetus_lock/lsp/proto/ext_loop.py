"""The shapes of Loop and push-to-talk on the wire. ``ext`` has the methods that carry them."""

from typing import Literal, NotRequired, TypedDict

from impetus_lock.loop.intents import Intent

IntentJson = Intent
GestureJson = Literal["tap", "double_tap", "triple_tap", "long_press"]
ToneJson = Literal["green", "warm", "blue"]
SourceJson = Literal["muse", "loki"]


class StepPayloadJson(TypedDict):
    title: str
    words: NotRequired[float]
    minutes: NotRequired[float]
    mode: NotRequired[SourceJson]


class PayloadJson(TypedDict):
    """For a new goal. ``goal`` picks one to switch to, drop, or rename to ``title``."""

    title: NotRequired[str]
    words: NotRequired[float]
    minutes: NotRequired[float]
    mode: NotRequired[SourceJson]
    steps: NotRequired[list[str | StepPayloadJson]]
    start: NotRequired[bool]
    goal: NotRequired[int | str]


class OrderJson(TypedDict):
    """Exactly one of ``intent``, ``gesture`` and ``text``."""

    intent: NotRequired[IntentJson]
    """The log names its source ``editor``."""
    gesture: NotRequired[GestureJson]
    """The log names its source ``gesture``, as it does the button's."""
    text: NotRequired[str]
    """Words, as if they had been spoken. The log names their source ``voice``."""
    payload: NotRequired[PayloadJson]
    """A bad one is a ``RequestFailed`` error."""


class RunParams(OrderJson):
    uri: str


class RunAnywhereParams(OrderJson):
    uri: NotRequired[str]


class RunResultJson(TypedDict):
    """What came of an order, and the ``intent`` that it was taken for."""

    intent: IntentJson | None
    executed: bool
    """False for a command that makes no sense now."""
    confidence: float
    """From 0 to 1: how surely the words were understood."""
    message: str
    """What was done, or why nothing was."""


class ButtonParams(TypedDict):
    pressed: bool
    atMs: NotRequired[int]


class LoopCommandJson(TypedDict):
    """A flash of the light in this ``tone``, once or twice by its ``pattern``, and its
    ``priority``.
    """

    id: int
    """Its number in the log."""
    tone: ToneJson
    pattern: Literal["pulse", "double"]
    message: str
    """What Loop says."""
    at: str
    """Its time."""
    priority: Literal["low", "normal", "high"]
    intervention: bool
    """If true, it only echoes what Muse or Loki did in the text."""


class PromptGoalParams(TypedDict):
    prompt: str
    example: str
    goal: NotRequired[int]
    title: NotRequired[str]


class ShowReportParams(TypedDict):
    markdown: str


class ProgressJson(TypedDict):
    words: int | None
    """The target in words, if there is one."""
    minutes: float | None
    """The target in minutes, if there is one."""
    written: int
    """Net words so far, which cuts can take below zero."""
    progress: float
    """From 0 to 1."""
    detail: str
    """Such as "120/300 words". It is empty with no target."""


class StepJson(ProgressJson):
    title: str
    done: bool
    current: bool
    micro: bool
    mode: SourceJson | None


class GoalJson(ProgressJson):
    id: int
    title: str
    state: Literal["idle", "focused", "done"]
    step: str | None
    """The current step's title."""
    steps: list[StepJson]
    """In order."""
    typed: int
    """All the words that were typed."""
    note: str
    """Why ``written`` and ``typed`` differ, such as "20 typed, 200 deleted", or empty."""


class OtherGoalJson(TypedDict):
    id: int
    title: str


class LightJson(TypedDict):
    tone: ToneJson
    periodMs: int


class BreathJson(TypedDict):
    phase: Literal["in", "out"]
    cue: str
    seconds: int
    """The length of this phase."""
    endsAt: str


class LoopActionJson(TypedDict):
    intent: IntentJson
    label: str


class GestureMeaningJson(TypedDict):
    gesture: GestureJson
    label: str
    meaning: str


class LoopStringsJson(TypedDict):
    goal: str
    otherGoals: str
    rename: str
    drop: str
    band: str
    button: str
    week: str
    replay: str
    play: str
    stop: str
    empty: str
    acknowledged: str
    silenced: str
    goalPrompt: str
    goalExample: str


class LoopStateJson(TypedDict):
    """All that a view of Loop draws, with the current ``goal`` and the writer's ``energy``."""

    goal: GoalJson | None
    clock: str | None
    """During a sprint, such as "0:42 left". It ticks each second, as does ``statusLine``."""
    otherGoals: list[OtherGoalJson]
    """Run ``switch_goal``, ``rename_goal`` or ``drop_goal`` with an ``id`` as ``payload.goal``."""
    stateLabel: str
    """Such as "In focus"."""
    statusLine: str
    """Such as "● Chapter 3 (2/5) · 120/300 words". It is empty with no goal."""
    energy: Literal["low", "ok", "high"]
    light: LightJson | None
    """The lasting light, which breathes with the period ``periodMs`` (1100)."""
    breath: BreathJson | None
    """Only during a breathing break."""
    message: str | None
    """The last thing that Loop said, refusals included."""
    advice: str | None
    """A model's note on the current step."""
    actions: list[LoopActionJson]
    """What makes sense now."""
    gestures: list[GestureMeaningJson]
    """The four, each with its present meaning."""
    strings: LoopStringsJson
    """The view's fixed wording."""
    revision: int
    """It changes whenever the history may have."""


class DayJson(TypedDict):
    date: str
    typed: int
    net: int
    minutes: int
    steps: int
    goals: int
    stalls: int
    label: str
    share: float
    """Its bar, from 0 to 1."""


class RecoveryJson(TypedDict):
    kind: Literal["muse", "loki", "deletion", "micro_steps"]
    times: int
    resumed: int
    median_seconds: float | None
    label: str


class WeekJson(TypedDict):
    """What ``impetus report --json`` prints, plus what a view draws. The numbers are totals."""

    typed: int
    net: int
    streak: int
    steps: int
    goals: int
    stalls: int
    days: list[DayJson]
    provocations: list[RecoveryJson]
    summary: str
    """The report in one line."""
    chart: list[str]
    """Lines of text."""
    markdown: str
    """The report in full."""


class ReplayEntryJson(TypedDict):
    """A ``command`` has the last three fields, and the other kinds have ``source``."""

    id: int
    at: str
    kind: Literal["command", "intent", "gesture"]
    text: str
    source: NotRequired[Literal["editor", "gesture", "band", "voice", "cli"]]
    command: NotRequired[LoopCommandJson]
    acknowledged: NotRequired[bool]
    silenced: NotRequired[bool]


class LoopHistoryJson(TypedDict):
    week: WeekJson
    """The weekly report."""
    replay: list[ReplayEntryJson]
    """The end of the log, oldest first and at most 200 entries."""


class ListenOptionsJson(TypedDict):
    action: NotRequired[Literal["toggle", "start", "stop", "cancel"]]
    """``start`` opens the microphone. The clip ends by itself a second after the speech does, or
    after five seconds without any, and never lasts over 15 seconds. ``stop`` ends the clip and acts
    on it, and ``cancel`` drops it. ``toggle``, the default, is ``start`` when idle, ``stop`` when
    listening, and otherwise ``cancel``. An action that does not fit the state does nothing.
    """
    hold: NotRequired[bool]
    """True for a button that reports its release. The clip then waits for ``stop``."""


class ListenParams(ListenOptionsJson):
    uri: str


class ListenAnywhereParams(ListenOptionsJson):
    uri: NotRequired[str]


class VoiceStateJson(TypedDict):
    state: Literal["idle", "preparing", "listening", "transcribing"]
    """The microphone is open only while ``listening``."""
    label: str
    """Words for a status bar, such as "Listening…". It is empty when ``idle``."""
    progress: float | None
    """From 0 to 1 during a download. If the model is missing, ``start`` only downloads it."""
    heard: str | None
    """The transcript. It comes in the ``idle`` state that ends a clip."""
    result: RunResultJson | None
    """Once a clip has been transcribed. Its message reaches the writer as any other run's does."""
