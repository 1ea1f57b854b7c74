"""Our extensions to LSP, as in ``docs/protocol.md``. After a change, run ``make protocol``.

The docstrings of types and fields are public: they become comments in the clients' types.
An optional field that is sent to the server as ``null`` counts as left out.
This is loaded before ``initialize`` is answered, so it must import nothing heavy.
"""

from dataclasses import dataclass
from typing import Any, Generic, Literal, NotRequired, TypedDict, TypeVar

from impetus_lock.lsp.proto import ext_loop

P = TypeVar("P")
R = TypeVar("R")


@dataclass(frozen=True)
class CommandType(Generic[P, R]):
    """Goes through ``workspace/executeCommand``, with ``params`` as its one argument."""

    name: str
    params: type[P]
    result: type[R]


@dataclass(frozen=True)
class RequestType(Generic[P, R]):
    name: str
    params: type[P]
    result: type[R]


@dataclass(frozen=True)
class NotificationType(Generic[P]):
    name: str
    params: type[P]


ModeJson = Literal["off", "muse", "loki"]
EffectJson = Literal["glitch", "shake", "fade"]
SoundJson = Literal["clank", "bonk", "whoosh"]
OriginJson = Literal["keys", "command", "reload"]


class PositionJson(TypedDict):
    line: int
    character: int


class RangeJson(TypedDict):
    start: PositionJson
    end: PositionJson


class TextEditJson(TypedDict):
    range: RangeJson
    newText: str


class PluginCapabilitiesJson(TypedDict):
    """A client's ``capabilities.experimental.impetus``."""

    pullEdits: NotRequired[bool]
    playsSound: NotRequired[bool]
    loopView: NotRequired[bool]
    labels: NotRequired[bool]
    drawsLocks: NotRequired[bool]
    keepsVersions: NotRequired[bool]


class ChangeHintsJson(TypedDict):
    """The ``impetus`` object of a ``didChange``. A bad hint is ignored."""

    origin: NotRequired[OriginJson]
    undoStep: NotRequired[int]


class NoParams(TypedDict):
    pass


class UriParams(TypedDict):
    uri: str


class SetModeParams(UriParams):
    mode: ModeJson


class StuckParams(UriParams):
    position: NotRequired[PositionJson]


class DismissParams(UriParams):
    lockId: NotRequired[str]


class SwapParams(UriParams):
    lockId: NotRequired[str]


class NotPersonParams(UriParams):
    name: str


class JoinNamesParams(UriParams):
    name: str
    alias: str


class TokenParams(UriParams):
    token: str


class LockJson(TypedDict):
    """Only the five on each side of the cursor have the last four fields."""

    lockId: str
    source: ext_loop.SourceJson
    range: RangeJson
    """From ``>`` to the end of the marker."""
    label: NotRequired[str]
    """How far its answer has come, in words to show."""
    answered: NotRequired[bool]
    """Whether the answer is complete."""
    canDismiss: NotRequired[bool]
    """Whether to offer ``impetus.dismiss``."""
    canSwap: NotRequired[bool]
    """Whether to offer ``impetus.swap``."""


class TodayJson(TypedDict):
    today: int
    """The net count written in this book today, in the book's unit."""
    daily: int | None
    """The book's daily count."""
    todayLabel: str
    """Such as "Today 120/500". It is empty while there is nothing to tell."""


class StatusJson(TodayJson):
    """One document: its ``mode``, its ``writingState``, and why its timers are ``paused``."""

    mode: ModeJson
    startsAtKey: bool
    """Whether the next key turns Muse on: it is the default, or was left on in this book."""
    writingState: Literal["WRITING", "IDLE", "STUCK"]
    paused: Literal["away", "offline"] | None
    words: int
    """The writer's words: each Han character and each word, without locks or front matter."""
    locks: list[LockJson]
    """In reading order."""
    goal: ext_loop.GoalJson | None
    """The current one. Only ``impetus/loopState`` follows its progress within a step."""
    version: int
    """The document version that the ranges belong to."""
    stuckInSeconds: float | None
    """The time left until Muse provokes."""
    thinking: bool
    """Whether an intervention or a swap is waiting for the provider."""
    serverUndo: bool
    """Whether the server has edited this document, in this sitting or an earlier one, so that undo
    should go through ``impetus/undo``.
    """


class HistoryEntryJson(TypedDict):
    """An ``action`` with its ``action_id`` and ``source``, as in ``impetus history --json``."""

    action_id: str
    action: Literal["provoke", "delete", "release"]
    source: ext_loop.SourceJson
    content: str
    """The words that were added or removed."""
    lock_id: str | None
    """Null for a deletion."""
    revert_token: str
    """For ``impetus.restore``."""
    issued_at: str
    """ISO 8601, in UTC."""
    label: NotRequired[str]
    """What happened, such as "Loki deleted". The command line leaves it out."""


class VersionJson(TypedDict):
    token: str
    saved_at: str
    words: int


class TextJson(TypedDict):
    text: str


class BookJson(TypedDict):
    """A book with its ``title``. A file that no book.toml lists is a book of one chapter."""

    title: str
    path: str
    """What to give ``impetus export``."""
    files: list[str]
    """Those to save before that."""
    chapters: int
    """How many it has."""


class CastMemberJson(TypedDict):
    """A person. The cast has the most mentioned first, and counts unsaved text."""

    name: str
    """What a provocation calls this person."""
    aliases: list[str]
    """Their other names in book.toml."""
    mentions: int
    """How often the book has any of these names."""


class ChapterProgressJson(TypedDict):
    file: str
    words: int
    locks: int
    unanswered: int


class BookProgressJson(TypedDict):
    title: str
    words: int
    target: int | None
    deadline: str | None
    today: int
    daily: int | None
    per_day_needed: int | None
    streak: int
    count: Literal["words", "characters"]
    chapters: list[ChapterProgressJson]


class MeterJson(TypedDict):
    name: str
    figure: str
    share: float | None
    """From 0 to 1."""


class ChapterRowJson(TypedDict):
    name: str
    figure: str
    share: float
    note: str


class BurnUpPointJson(TypedDict):
    date: str
    total: int


class BurnUpJson(TypedDict):
    points: list[BurnUpPointJson]
    target: int | None
    deadline: str | None


class CalendarDayJson(TypedDict):
    date: str
    level: int
    """From 0 to 4."""
    label: str


class ProgressHeadingsJson(TypedDict):
    burnUp: str
    calendar: str
    chapters: str


class ProgressViewJson(TypedDict):
    """Ready to draw. ``title``, ``sentences``, ``problems``, ``weekdays`` and ``headings`` are
    words to show.
    """

    title: str
    meters: list[MeterJson]
    """The total, and today."""
    sentences: list[str]
    problems: list[str]
    burnUp: BurnUpJson
    """The total by date."""
    weekdays: list[str]
    calendar: list[CalendarDayJson]
    """From a Monday to today."""
    chapters: list[ChapterRowJson]
    """A bar for each."""
    headings: ProgressHeadingsJson
    lines: list[str]
    """The view as plain text, without its charts."""


class PassagePartJson(TypedDict):
    """A ``removed`` part is only in the version, and an ``added`` one only in the buffer."""

    kind: Literal["same", "removed", "added"]
    text: str


class VersionTextJson(TextJson):
    """A version's ``text``."""

    differences: list[list[PassagePartJson]]
    """Passages in reading order, none if the buffer is the same. Each has about 40 unchanged
    characters at each end. English is compared by words and Chinese by characters. Lock markers are
    left out, and every line ends in LF. What has not been compared after a second is shown as
    replaced whole.
    """


class StateParams(UriParams, StatusJson):
    pass


class InterventionParams(UriParams):
    """An ``action`` of Muse or Loki (its ``source``), whose edit has landed in ``uri``."""

    action: Literal["provoke", "delete"]
    source: ext_loop.SourceJson
    actionId: str
    """As in the history."""
    issuedAt: str
    """ISO 8601, in UTC."""
    range: RangeJson
    """The lock, or the empty place that a deletion left."""
    content: str
    """The provocation, or the deleted sentence."""
    lockId: str | None
    """Null for a deletion."""
    cursor: PositionJson | None
    """The line to write on after a provocation of Muse's. Otherwise null, as after a swap."""


class FeedbackParams(UriParams):
    effect: EffectJson
    sound: SoundJson | None
    range: RangeJson
    durationMs: int


class LabelParams(UriParams):
    lockId: str
    label: str
    answered: bool
    words: int


class TodayParams(UriParams, TodayJson):
    words: int


class ActivityParams(UriParams):
    position: NotRequired[PositionJson]
    focused: NotRequired[bool]
    composing: NotRequired[bool]
    key: NotRequired[bool]


class BlockedParams(UriParams):
    position: PositionJson


class PendingEditParams(UriParams):
    saving: NotRequired[bool]


class VersionedEditsJson(TypedDict):
    version: int
    edits: list[TextEditJson]


class PendingEditJson(VersionedEditsJson):
    kind: Literal["repair", "intervention"] | None
    undoable: bool


class UndoParams(UriParams):
    count: NotRequired[int]


class UndoResultJson(VersionedEditsJson):
    cursor: PositionJson | None
    message: str | None


class AgentParams(UriParams):
    instruction: str
    range: NotRequired[RangeJson]


class ChosenChangesParams(UriParams):
    changes: NotRequired[list[int]]


class AgentProgressParams(UriParams):
    step: int
    message: str
    text: str


class ProposedChangeJson(TypedDict):
    """One change of the agent's. Its ``kind`` says what it does to a block."""

    id: int
    """Never used again by this server."""
    uri: str
    """Its chapter, which need not be open."""
    kind: Literal["edit", "add", "delete"]
    state: Literal["pending", "accepted", "rejected", "skipped"]
    """It is ``skipped`` if it conflicted with the writer's own edit."""
    title: str
    """One line, such as: one.md: revise “Tom waited.”"""
    reason: str
    """Why, on one line."""
    modelReason: NotRequired[str]
    """The same, but left out if the model gave none. Label it as the model's words."""
    note: str | None
    """Why accepting it did not work. If it is still ``pending``, it can be tried again."""
    before: str
    """The block's text. It is empty for an ``add``."""
    after: str
    """Its new text. It is empty for a ``delete``."""
    diff: str
    """Both, as lines that start with "-", "+" or a space."""
    range: RangeJson
    """Where the block is now, or the empty place after which it would come."""
    edits: list[TextEditJson]
    """Those of this change alone, on the present text, for a preview. Empty unless it is pending
    and free of conflict.
    """


class ReviewJson(TypedDict):
    """What a run of the agent proposed, and its ``ending``. Every string is plain text."""

    summary: str
    """The model's account of its work, on one line. If it gave none, the same as ``message``."""
    modelSummary: NotRequired[str]
    """The same, but left out if the model gave none. Label it as the model's words."""
    message: str
    """How many changes there are and why a run stopped short, or later how many were accepted."""
    ending: Literal["finished", "limit", "failed", "cancelled"]
    changes: list[ProposedChangeJson]
    """All of the run's, in reading order, whatever their state."""
    diff: str
    """A unified diff of the pending changes, with the reasons at the head of each hunk."""


class ToolCallJson(TypedDict):
    number: int
    tool: str
    arguments: str
    error: str | None
    cached: bool


class TraceJson(TextJson):
    """The agent's last 30 tool ``calls``. ``text`` has them ready to show."""

    calls: list[ToolCallJson]
    stuck: list[str]
    """The reasons to think that the agent is stuck."""


SET_MODE = CommandType("impetus.setMode", SetModeParams, StatusJson)
STUCK = CommandType("impetus.stuck", StuckParams, StatusJson)
RETRY = CommandType("impetus.retry", UriParams, StatusJson)
DISMISS = CommandType("impetus.dismiss", DismissParams, StatusJson)
SWAP = CommandType("impetus.swap", SwapParams, StatusJson)
STATUS = CommandType("impetus.status", UriParams, StatusJson)
HISTORY = CommandType("impetus.history", UriParams, list[HistoryEntryJson])
RESTORE = CommandType("impetus.restore", TokenParams, StatusJson)
RELEASE = CommandType("impetus.release", UriParams, StatusJson)
VERSIONS = CommandType("impetus.versions", UriParams, list[VersionJson])
VERSION = CommandType("impetus.version", TokenParams, VersionTextJson)
EXPORT = CommandType("impetus.export", UriParams, TextJson)
BOOK = CommandType("impetus.book", UriParams, BookJson)
PROGRESS = CommandType("impetus.progress", UriParams, BookProgressJson)
PROGRESS_VIEW = CommandType("impetus.progressView", UriParams, ProgressViewJson)
CAST = CommandType("impetus.cast", UriParams, list[CastMemberJson])
NOT_PERSON = CommandType("impetus.notPerson", NotPersonParams, list[CastMemberJson])
JOIN_NAMES = CommandType("impetus.joinNames", JoinNamesParams, list[CastMemberJson])
AGENT = CommandType("impetus.agent", AgentParams, ReviewJson)
AGENT_ACCEPT = CommandType("impetus.agentAccept", ChosenChangesParams, ReviewJson)
AGENT_REJECT = CommandType("impetus.agentReject", ChosenChangesParams, ReviewJson)
AGENT_REVIEW = CommandType("impetus.agentReview", UriParams, ReviewJson)
AGENT_TRACE = CommandType("impetus.agentTrace", UriParams, TraceJson)
PROMPT = CommandType("impetus.prompt", UriParams, TextJson)
RUN = CommandType("impetus.run", ext_loop.RunParams, ext_loop.RunResultJson)
LISTEN = CommandType("impetus.listen", ext_loop.ListenParams, ext_loop.VoiceStateJson)

PENDING_EDIT = RequestType("impetus/pendingEdit", PendingEditParams, PendingEditJson)
UNDO = RequestType("impetus/undo", UndoParams, UndoResultJson)
REDO = RequestType("impetus/redo", UndoParams, UndoResultJson)
RUN_ANYWHERE = RequestType("impetus/run", ext_loop.RunAnywhereParams, ext_loop.RunResultJson)
GET_LOOP_STATE = RequestType("impetus/loopState", NoParams, ext_loop.LoopStateJson)
LOOP_HISTORY = RequestType("impetus/loopHistory", NoParams, ext_loop.LoopHistoryJson)
LISTEN_ANYWHERE = RequestType(
    "impetus/listen", ext_loop.ListenAnywhereParams, ext_loop.VoiceStateJson
)

ACTIVITY = NotificationType("impetus/activity", ActivityParams)
BLOCKED = NotificationType("impetus/blocked", BlockedParams)
BUTTON = NotificationType("impetus/button", ext_loop.ButtonParams)

STATE = NotificationType("impetus/state", StateParams)
INTERVENTION = NotificationType("impetus/intervention", InterventionParams)
FEEDBACK = NotificationType("impetus/feedback", FeedbackParams)
LABEL = NotificationType("impetus/label", LabelParams)
TODAY = NotificationType("impetus/today", TodayParams)
EDIT_READY = NotificationType("impetus/editReady", UriParams)
AGENT_PROGRESS = NotificationType("impetus/agentProgress", AgentProgressParams)
LOOP_COMMAND = NotificationType("impetus/loopCommand", ext_loop.LoopCommandJson)
LOOP_STATE = NotificationType("impetus/loopState", ext_loop.LoopStateJson)
PROMPT_GOAL = NotificationType("impetus/promptGoal", ext_loop.PromptGoalParams)
SHOW_REPORT = NotificationType("impetus/showReport", ext_loop.ShowReportParams)
VOICE_STATE = NotificationType("impetus/voiceState", ext_loop.VoiceStateJson)

_DEFINED = tuple(globals().values())
COMMANDS = tuple(each for each in _DEFINED if isinstance(each, CommandType))
REQUESTS = tuple(each for each in _DEFINED if isinstance(each, RequestType))
TO_SERVER: tuple[NotificationType[Any], ...] = (ACTIVITY, BLOCKED, BUTTON)
TO_EDITOR = tuple(
    each for each in _DEFINED if isinstance(each, NotificationType) and each not in TO_SERVER
)
