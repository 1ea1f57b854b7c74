---@meta
-- Written by `make protocol` from the server's lsp/proto/ext.py. Do not edit.
-- A null arrives as nil, except within a list, as vim.NIL.

---@alias impetus.proto.Intent
---| "start"
---| "complete"
---| "stuck"
---| "postpone"
---| "breathe"
---| "switch_goal"
---| "weekly"
---| "replan"
---| "new_goal"
---| "end_focus"
---| "energy_low"
---| "energy_ok"
---| "energy_high"
---| "rename_goal"
---| "drop_goal"
---| "reopen_goal"

---@alias impetus.proto.Gesture
---| "tap"
---| "double_tap"
---| "triple_tap"
---| "long_press"

---@alias impetus.proto.Tone
---| "green"
---| "warm"
---| "blue"

---@alias impetus.proto.Source
---| "muse"
---| "loki"

---@class impetus.proto.StepPayload
---@field title string
---@field words? number
---@field minutes? number
---@field mode? impetus.proto.Source

--- For a new goal. `goal` picks one to switch to, drop, or rename to `title`.
---@class impetus.proto.Payload
---@field title? string
---@field words? number
---@field minutes? number
---@field mode? impetus.proto.Source
---@field steps? (string|impetus.proto.StepPayload)[]
---@field start? boolean
---@field goal? integer|string

--- Exactly one of `intent`, `gesture` and `text`.
---@class impetus.proto.Order
--- The log names its source `editor`.
---@field intent? impetus.proto.Intent
--- The log names its source `gesture`, as it does the button's.
---@field gesture? impetus.proto.Gesture
--- Words, as if they had been spoken. The log names their source `voice`.
---@field text? string
--- A bad one is a `RequestFailed` error.
---@field payload? impetus.proto.Payload

---@class impetus.proto.RunParams
--- The log names its source `editor`.
---@field intent? impetus.proto.Intent
--- The log names its source `gesture`, as it does the button's.
---@field gesture? impetus.proto.Gesture
--- Words, as if they had been spoken. The log names their source `voice`.
---@field text? string
--- A bad one is a `RequestFailed` error.
---@field payload? impetus.proto.Payload
---@field uri string

---@class impetus.proto.RunAnywhereParams
--- The log names its source `editor`.
---@field intent? impetus.proto.Intent
--- The log names its source `gesture`, as it does the button's.
---@field gesture? impetus.proto.Gesture
--- Words, as if they had been spoken. The log names their source `voice`.
---@field text? string
--- A bad one is a `RequestFailed` error.
---@field payload? impetus.proto.Payload
---@field uri? string

--- What came of an order, and the `intent` that it was taken for.
---@class impetus.proto.RunResult
---@field intent? impetus.proto.Intent
--- False for a command that makes no sense now.
---@field executed boolean
--- From 0 to 1: how surely the words were understood.
---@field confidence number
--- What was done, or why nothing was.
---@field message string

---@class impetus.proto.ButtonParams
---@field pressed boolean
---@field atMs? integer

--- A flash of the light in this `tone`, once or twice by its `pattern`, and its
--- `priority`.
---@class impetus.proto.LoopCommand
--- Its number in the log.
---@field id integer
---@field tone impetus.proto.Tone
---@field pattern "pulse"|"double"
--- What Loop says.
---@field message string
--- Its time.
---@field at string
---@field priority "low"|"normal"|"high"
--- If true, it only echoes what Muse or Loki did in the text.
---@field intervention boolean

---@class impetus.proto.PromptGoalParams
---@field prompt string
---@field example string
---@field goal? integer
---@field title? string

---@class impetus.proto.ShowReportParams
---@field markdown string

---@class impetus.proto.Progress
--- The target in words, if there is one.
---@field words? integer
--- The target in minutes, if there is one.
---@field minutes? number
--- Net words so far, which cuts can take below zero.
---@field written integer
--- From 0 to 1.
---@field progress number
--- Such as "120/300 words". It is empty with no target.
---@field detail string

---@class impetus.proto.Step
--- The target in words, if there is one.
---@field words? integer
--- The target in minutes, if there is one.
---@field minutes? number
--- Net words so far, which cuts can take below zero.
---@field written integer
--- From 0 to 1.
---@field progress number
--- Such as "120/300 words". It is empty with no target.
---@field detail string
---@field title string
---@field done boolean
---@field current boolean
---@field micro boolean
---@field mode? impetus.proto.Source

---@class impetus.proto.Goal
--- The target in words, if there is one.
---@field words? integer
--- The target in minutes, if there is one.
---@field minutes? number
--- Net words so far, which cuts can take below zero.
---@field written integer
--- From 0 to 1.
---@field progress number
--- Such as "120/300 words". It is empty with no target.
---@field detail string
---@field id integer
---@field title string
---@field state "idle"|"focused"|"done"
--- The current step's title.
---@field step? string
--- In order.
---@field steps impetus.proto.Step[]
--- All the words that were typed.
---@field typed integer
--- Why `written` and `typed` differ, such as "20 typed, 200 deleted", or empty.
---@field note string

---@class impetus.proto.OtherGoal
---@field id integer
---@field title string

---@class impetus.proto.Light
---@field tone impetus.proto.Tone
---@field periodMs integer

---@class impetus.proto.Breath
---@field phase "in"|"out"
---@field cue string
--- The length of this phase.
---@field seconds integer
---@field endsAt string

---@class impetus.proto.LoopAction
---@field intent impetus.proto.Intent
---@field label string

---@class impetus.proto.GestureMeaning
---@field gesture impetus.proto.Gesture
---@field label string
---@field meaning string

---@class impetus.proto.LoopStrings
---@field goal string
---@field otherGoals string
---@field rename string
---@field drop string
---@field band string
---@field button string
---@field week string
---@field replay string
---@field play string
---@field stop string
---@field empty string
---@field acknowledged string
---@field silenced string
---@field goalPrompt string
---@field goalExample string

--- All that a view of Loop draws, with the current `goal` and the writer's `energy`.
---@class impetus.proto.LoopState
---@field goal? impetus.proto.Goal
--- During a sprint, such as "0:42 left". It ticks each second, as does `statusLine`.
---@field clock? string
--- Run `switch_goal`, `rename_goal` or `drop_goal` with an `id` as `payload.goal`.
---@field otherGoals impetus.proto.OtherGoal[]
--- Such as "In focus".
---@field stateLabel string
--- Such as "● Chapter 3 (2/5) · 120/300 words". It is empty with no goal.
---@field statusLine string
---@field energy "low"|"ok"|"high"
--- The lasting light, which breathes with the period `periodMs` (1100).
---@field light? impetus.proto.Light
--- Only during a breathing break.
---@field breath? impetus.proto.Breath
--- The last thing that Loop said, refusals included.
---@field message? string
--- A model's note on the current step.
---@field advice? string
--- What makes sense now.
---@field actions impetus.proto.LoopAction[]
--- The four, each with its present meaning.
---@field gestures impetus.proto.GestureMeaning[]
--- The view's fixed wording.
---@field strings impetus.proto.LoopStrings
--- It changes whenever the history may have.
---@field revision integer

---@class impetus.proto.Day
---@field date string
---@field typed integer
---@field net integer
---@field minutes integer
---@field steps integer
---@field goals integer
---@field stalls integer
---@field label string
--- Its bar, from 0 to 1.
---@field share number

---@class impetus.proto.Recovery
---@field kind "muse"|"loki"|"deletion"|"micro_steps"
---@field times integer
---@field resumed integer
---@field median_seconds? number
---@field label string

--- What `impetus report --json` prints, plus what a view draws. The numbers are totals.
---@class impetus.proto.Week
---@field typed integer
---@field net integer
---@field streak integer
---@field steps integer
---@field goals integer
---@field stalls integer
---@field days impetus.proto.Day[]
---@field provocations impetus.proto.Recovery[]
--- The report in one line.
---@field summary string
--- Lines of text.
---@field chart string[]
--- The report in full.
---@field markdown string

--- A `command` has the last three fields, and the other kinds have `source`.
---@class impetus.proto.ReplayEntry
---@field id integer
---@field at string
---@field kind "command"|"intent"|"gesture"
---@field text string
---@field source? "editor"|"gesture"|"band"|"voice"|"cli"
---@field command? impetus.proto.LoopCommand
---@field acknowledged? boolean
---@field silenced? boolean

---@class impetus.proto.LoopHistory
--- The weekly report.
---@field week impetus.proto.Week
--- The end of the log, oldest first and at most 200 entries.
---@field replay impetus.proto.ReplayEntry[]

---@class impetus.proto.ListenOptions
--- `start` opens the microphone. The clip ends by itself a second after the speech does, or
--- after five seconds without any, and never lasts over 15 seconds. `stop` ends the clip and acts
--- on it, and `cancel` drops it. `toggle`, the default, is `start` when idle, `stop` when
--- listening, and otherwise `cancel`. An action that does not fit the state does nothing.
---@field action? "toggle"|"start"|"stop"|"cancel"
--- True for a button that reports its release. The clip then waits for `stop`.
---@field hold? boolean

---@class impetus.proto.ListenParams
--- `start` opens the microphone. The clip ends by itself a second after the speech does, or
--- after five seconds without any, and never lasts over 15 seconds. `stop` ends the clip and acts
--- on it, and `cancel` drops it. `toggle`, the default, is `start` when idle, `stop` when
--- listening, and otherwise `cancel`. An action that does not fit the state does nothing.
---@field action? "toggle"|"start"|"stop"|"cancel"
--- True for a button that reports its release. The clip then waits for `stop`.
---@field hold? boolean
---@field uri string

---@class impetus.proto.ListenAnywhereParams
--- `start` opens the microphone. The clip ends by itself a second after the speech does, or
--- after five seconds without any, and never lasts over 15 seconds. `stop` ends the clip and acts
--- on it, and `cancel` drops it. `toggle`, the default, is `start` when idle, `stop` when
--- listening, and otherwise `cancel`. An action that does not fit the state does nothing.
---@field action? "toggle"|"start"|"stop"|"cancel"
--- True for a button that reports its release. The clip then waits for `stop`.
---@field hold? boolean
---@field uri? string

---@class impetus.proto.VoiceState
--- The microphone is open only while `listening`.
---@field state "idle"|"preparing"|"listening"|"transcribing"
--- Words for a status bar, such as "Listening…". It is empty when `idle`.
---@field label string
--- From 0 to 1 during a download. If the model is missing, `start` only downloads it.
---@field progress? number
--- The transcript. It comes in the `idle` state that ends a clip.
---@field heard? string
--- Once a clip has been transcribed. Its message reaches the writer as any other run's does.
---@field result? impetus.proto.RunResult

---@alias impetus.proto.Mode
---| "off"
---| "muse"
---| "loki"

---@alias impetus.proto.Effect
---| "glitch"
---| "shake"
---| "fade"

---@alias impetus.proto.Sound
---| "clank"
---| "bonk"
---| "whoosh"

---@alias impetus.proto.Origin
---| "keys"
---| "command"
---| "reload"

--- A client's `capabilities.experimental.impetus`.
---@class impetus.proto.PluginCapabilities
---@field pullEdits? boolean
---@field playsSound? boolean
---@field loopView? boolean
---@field labels? boolean
---@field drawsLocks? boolean
---@field keepsVersions? boolean

--- The `impetus` object of a `didChange`. A bad hint is ignored.
---@class impetus.proto.ChangeHints
---@field origin? impetus.proto.Origin
---@field undoStep? integer

---@class impetus.proto.NoParams

---@class impetus.proto.UriParams
---@field uri string

---@class impetus.proto.SetModeParams
---@field uri string
---@field mode impetus.proto.Mode

---@class impetus.proto.StuckParams
---@field uri string
---@field position? lsp.Position

---@class impetus.proto.DismissParams
---@field uri string
---@field lockId? string

---@class impetus.proto.SwapParams
---@field uri string
---@field lockId? string

---@class impetus.proto.NotPersonParams
---@field uri string
---@field name string

---@class impetus.proto.JoinNamesParams
---@field uri string
---@field name string
---@field alias string

---@class impetus.proto.TokenParams
---@field uri string
---@field token string

--- Only the five on each side of the cursor have the last four fields.
---@class impetus.proto.Lock
---@field lockId string
---@field source impetus.proto.Source
--- From `>` to the end of the marker.
---@field range lsp.Range
--- How far its answer has come, in words to show.
---@field label? string
--- Whether the answer is complete.
---@field answered? boolean
--- Whether to offer `impetus.dismiss`.
---@field canDismiss? boolean
--- Whether to offer `impetus.swap`.
---@field canSwap? boolean

---@class impetus.proto.Today
--- The net count written in this book today, in the book's unit.
---@field today integer
--- The book's daily count.
---@field daily? integer
--- Such as "Today 120/500". It is empty while there is nothing to tell.
---@field todayLabel string

--- One document: its `mode`, its `writingState`, and why its timers are `paused`.
---@class impetus.proto.Status
--- The net count written in this book today, in the book's unit.
---@field today integer
--- The book's daily count.
---@field daily? integer
--- Such as "Today 120/500". It is empty while there is nothing to tell.
---@field todayLabel string
---@field mode impetus.proto.Mode
--- Whether the next key turns Muse on: it is the default, or was left on in this book.
---@field startsAtKey boolean
---@field writingState "WRITING"|"IDLE"|"STUCK"
---@field paused? "away"|"offline"
--- The writer's words: each Han character and each word, without locks or front matter.
---@field words integer
--- In reading order.
---@field locks impetus.proto.Lock[]
--- The current one. Only `impetus/loopState` follows its progress within a step.
---@field goal? impetus.proto.Goal
--- The document version that the ranges belong to.
---@field version integer
--- The time left until Muse provokes.
---@field stuckInSeconds? number
--- Whether an intervention or a swap is waiting for the provider.
---@field thinking boolean
--- Whether the server has edited this document, in this sitting or an earlier one, so that undo
--- should go through `impetus/undo`.
---@field serverUndo boolean

--- An `action` with its `action_id` and `source`, as in `impetus history --json`.
---@class impetus.proto.HistoryEntry
---@field action_id string
---@field action "provoke"|"delete"|"release"
---@field source impetus.proto.Source
--- The words that were added or removed.
---@field content string
--- Null for a deletion.
---@field lock_id? string
--- For `impetus.restore`.
---@field revert_token string
--- ISO 8601, in UTC.
---@field issued_at string
--- What happened, such as "Loki deleted". The command line leaves it out.
---@field label? string

---@class impetus.proto.Version
---@field token string
---@field saved_at string
---@field words integer

---@class impetus.proto.Text
---@field text string

--- A book with its `title`. A file that no book.toml lists is a book of one chapter.
---@class impetus.proto.Book
---@field title string
--- What to give `impetus export`.
---@field path string
--- Those to save before that.
---@field files string[]
--- How many it has.
---@field chapters integer

--- A person. The cast has the most mentioned first, and counts unsaved text.
---@class impetus.proto.CastMember
--- What a provocation calls this person.
---@field name string
--- Their other names in book.toml.
---@field aliases string[]
--- How often the book has any of these names.
---@field mentions integer

---@class impetus.proto.ChapterProgress
---@field file string
---@field words integer
---@field locks integer
---@field unanswered integer

---@class impetus.proto.BookProgress
---@field title string
---@field words integer
---@field target? integer
---@field deadline? string
---@field today integer
---@field daily? integer
---@field per_day_needed? integer
---@field streak integer
---@field count "words"|"characters"
---@field chapters impetus.proto.ChapterProgress[]

---@class impetus.proto.Meter
---@field name string
---@field figure string
--- From 0 to 1.
---@field share? number

---@class impetus.proto.ChapterRow
---@field name string
---@field figure string
---@field share number
---@field note string

---@class impetus.proto.BurnUpPoint
---@field date string
---@field total integer

---@class impetus.proto.BurnUp
---@field points impetus.proto.BurnUpPoint[]
---@field target? integer
---@field deadline? string

---@class impetus.proto.CalendarDay
---@field date string
--- From 0 to 4.
---@field level integer
---@field label string

---@class impetus.proto.ProgressHeadings
---@field burnUp string
---@field calendar string
---@field chapters string

--- Ready to draw. `title`, `sentences`, `problems`, `weekdays` and `headings` are
--- words to show.
---@class impetus.proto.ProgressView
---@field title string
--- The total, and today.
---@field meters impetus.proto.Meter[]
---@field sentences string[]
---@field problems string[]
--- The total by date.
---@field burnUp impetus.proto.BurnUp
---@field weekdays string[]
--- From a Monday to today.
---@field calendar impetus.proto.CalendarDay[]
--- A bar for each.
---@field chapters impetus.proto.ChapterRow[]
---@field headings impetus.proto.ProgressHeadings
--- The view as plain text, without its charts.
---@field lines string[]

--- A `removed` part is only in the version, and an `added` one only in the buffer.
---@class impetus.proto.PassagePart
---@field kind "same"|"removed"|"added"
---@field text string

--- A version's `text`.
---@class impetus.proto.VersionText
---@field text string
--- Passages in reading order, none if the buffer is the same. Each has about 40 unchanged
--- characters at each end. English is compared by words and Chinese by characters. Lock markers are
--- left out, and every line ends in LF. What has not been compared after a second is shown as
--- replaced whole.
---@field differences impetus.proto.PassagePart[][]

---@class impetus.proto.StateParams
---@field uri string
--- The net count written in this book today, in the book's unit.
---@field today integer
--- The book's daily count.
---@field daily? integer
--- Such as "Today 120/500". It is empty while there is nothing to tell.
---@field todayLabel string
---@field mode impetus.proto.Mode
--- Whether the next key turns Muse on: it is the default, or was left on in this book.
---@field startsAtKey boolean
---@field writingState "WRITING"|"IDLE"|"STUCK"
---@field paused? "away"|"offline"
--- The writer's words: each Han character and each word, without locks or front matter.
---@field words integer
--- In reading order.
---@field locks impetus.proto.Lock[]
--- The current one. Only `impetus/loopState` follows its progress within a step.
---@field goal? impetus.proto.Goal
--- The document version that the ranges belong to.
---@field version integer
--- The time left until Muse provokes.
---@field stuckInSeconds? number
--- Whether an intervention or a swap is waiting for the provider.
---@field thinking boolean
--- Whether the server has edited this document, in this sitting or an earlier one, so that undo
--- should go through `impetus/undo`.
---@field serverUndo boolean

--- An `action` of Muse or Loki (its `source`), whose edit has landed in `uri`.
---@class impetus.proto.InterventionParams
---@field uri string
---@field action "provoke"|"delete"
---@field source impetus.proto.Source
--- As in the history.
---@field actionId string
--- ISO 8601, in UTC.
---@field issuedAt string
--- The lock, or the empty place that a deletion left.
---@field range lsp.Range
--- The provocation, or the deleted sentence.
---@field content string
--- Null for a deletion.
---@field lockId? string
--- The line to write on after a provocation of Muse's. Otherwise null, as after a swap.
---@field cursor? lsp.Position

---@class impetus.proto.FeedbackParams
---@field uri string
---@field effect impetus.proto.Effect
---@field sound? impetus.proto.Sound
---@field range lsp.Range
---@field durationMs integer

---@class impetus.proto.LabelParams
---@field uri string
---@field lockId string
---@field label string
---@field answered boolean
---@field words integer

---@class impetus.proto.TodayParams
---@field uri string
--- The net count written in this book today, in the book's unit.
---@field today integer
--- The book's daily count.
---@field daily? integer
--- Such as "Today 120/500". It is empty while there is nothing to tell.
---@field todayLabel string
---@field words integer

---@class impetus.proto.ActivityParams
---@field uri string
---@field position? lsp.Position
---@field focused? boolean
---@field composing? boolean
---@field key? boolean

---@class impetus.proto.BlockedParams
---@field uri string
---@field position lsp.Position

---@class impetus.proto.PendingEditParams
---@field uri string
---@field saving? boolean

---@class impetus.proto.VersionedEdits
---@field version integer
---@field edits lsp.TextEdit[]

---@class impetus.proto.PendingEdit
---@field version integer
---@field edits lsp.TextEdit[]
---@field kind? "repair"|"intervention"
---@field undoable boolean

---@class impetus.proto.UndoParams
---@field uri string
---@field count? integer

---@class impetus.proto.UndoResult
---@field version integer
---@field edits lsp.TextEdit[]
---@field cursor? lsp.Position
---@field message? string

---@class impetus.proto.AgentParams
---@field uri string
---@field instruction string
---@field range? lsp.Range

---@class impetus.proto.ChosenChangesParams
---@field uri string
---@field changes? integer[]

---@class impetus.proto.AgentProgressParams
---@field uri string
---@field step integer
---@field message string
---@field text string

--- One change of the agent's. Its `kind` says what it does to a block.
---@class impetus.proto.ProposedChange
--- Never used again by this server.
---@field id integer
--- Its chapter, which need not be open.
---@field uri string
---@field kind "edit"|"add"|"delete"
--- It is `skipped` if it conflicted with the writer's own edit.
---@field state "pending"|"accepted"|"rejected"|"skipped"
--- One line, such as: one.md: revise “Tom waited.”
---@field title string
--- Why, on one line.
---@field reason string
--- The same, but left out if the model gave none. Label it as the model's words.
---@field modelReason? string
--- Why accepting it did not work. If it is still `pending`, it can be tried again.
---@field note? string
--- The block's text. It is empty for an `add`.
---@field before string
--- Its new text. It is empty for a `delete`.
---@field after string
--- Both, as lines that start with "-", "+" or a space.
---@field diff string
--- Where the block is now, or the empty place after which it would come.
---@field range lsp.Range
--- Those of this change alone, on the present text, for a preview. Empty unless it is pending
--- and free of conflict.
---@field edits lsp.TextEdit[]

--- What a run of the agent proposed, and its `ending`. Every string is plain text.
---@class impetus.proto.Review
--- The model's account of its work, on one line. If it gave none, the same as `message`.
---@field summary string
--- The same, but left out if the model gave none. Label it as the model's words.
---@field modelSummary? string
--- How many changes there are and why a run stopped short, or later how many were accepted.
---@field message string
---@field ending "finished"|"limit"|"failed"|"cancelled"
--- All of the run's, in reading order, whatever their state.
---@field changes impetus.proto.ProposedChange[]
--- A unified diff of the pending changes, with the reasons at the head of each hunk.
---@field diff string

---@class impetus.proto.ToolCall
---@field number integer
---@field tool string
---@field arguments string
---@field error? string
---@field cached boolean

--- The agent's last 30 tool `calls`. `text` has them ready to show.
---@class impetus.proto.Trace
---@field text string
---@field calls impetus.proto.ToolCall[]
--- The reasons to think that the agent is stuck.
---@field stuck string[]

---@alias impetus.proto.Command
---| "impetus.setMode"
---| "impetus.stuck"
---| "impetus.retry"
---| "impetus.dismiss"
---| "impetus.swap"
---| "impetus.status"
---| "impetus.history"
---| "impetus.restore"
---| "impetus.release"
---| "impetus.versions"
---| "impetus.version"
---| "impetus.export"
---| "impetus.book"
---| "impetus.progress"
---| "impetus.progressView"
---| "impetus.cast"
---| "impetus.notPerson"
---| "impetus.joinNames"
---| "impetus.agent"
---| "impetus.agentAccept"
---| "impetus.agentReject"
---| "impetus.agentReview"
---| "impetus.agentTrace"
---| "impetus.prompt"
---| "impetus.run"
---| "impetus.listen"

---@alias impetus.proto.Request
---| "impetus/pendingEdit"
---| "impetus/undo"
---| "impetus/redo"
---| "impetus/run"
---| "impetus/loopState"
---| "impetus/loopHistory"
---| "impetus/listen"

---@alias impetus.proto.ToServer
---| "impetus/activity"
---| "impetus/blocked"
---| "impetus/button"

---@alias impetus.proto.ToEditor
---| "impetus/state"
---| "impetus/intervention"
---| "impetus/feedback"
---| "impetus/label"
---| "impetus/today"
---| "impetus/editReady"
---| "impetus/agentProgress"
---| "impetus/loopCommand"
---| "impetus/loopState"
---| "impetus/promptGoal"
---| "impetus/showReport"
---| "impetus/voiceState"
