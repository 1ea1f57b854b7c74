"""Everything that an editor's Loop view draws, worded and ready."""

from collections.abc import Sequence
from math import ceil, inf
from typing import Any

from impetus_lock.game.records import timestamp
from impetus_lock.locale import Language, Phrase, msg
from impetus_lock.loop import labels, messages
from impetus_lock.loop.events import EventKind, LoopCommand, LoopEvent
from impetus_lock.loop.gestures import MEANINGS
from impetus_lock.loop.goals import wording
from impetus_lock.loop.goals.actions import BREATH_SECONDS, sensible_intents
from impetus_lock.loop.state import Goal, LoopState, Step
from impetus_lock.loop.stats import report
from impetus_lock.loop.stats.week import Week

Json = dict[str, Any]

REPLAYED: tuple[EventKind, ...] = ("command", "ack", "intent", "gesture")
LIGHT_PERIOD_MS = 1100
_INHALE_SECONDS, _EXHALE_SECONDS = 4, 6


def goal_view(state: LoopState, now: float, language: Language) -> Json | None:
    goal = state.goal
    if not goal:
        return None
    running, current, main = state.uncounted_seconds(now), goal.step, goal.main_step
    steps = [
        {
            "title": goal.label(step),
            "done": step.is_done,
            "current": step is current,
            "micro": step.is_micro,
            "mode": step.mode,
            **_progress(step, running if step is main else 0, language),
        }
        for step in goal.steps
    ]
    whole = _progress(goal, running, language)
    if not (current and (goal.words or goal.minutes)):
        whole["progress"] = round(1 - len(goal.open_steps) / len(steps), 3)
    return {
        "id": goal.id,
        "title": goal.title,
        "state": state.goal_state,
        "step": current and goal.label(current),
        "steps": steps,
        "typed": goal.typed,
        "note": wording.note(goal, language),
        **whole,
    }


def state_view(state: LoopState, now: float, language: Language) -> Json:
    goal, light = goal_view(state, now, language), state.light(now)
    ticking = sprint_clock(state, now)
    clock = ticking.to(language) if ticking else None
    return {
        "goal": goal,
        "clock": clock,
        "otherGoals": [{"id": other.id, "title": other.title} for other in state.goals[1:]],
        "stateLabel": (labels.STATES[state.goal_state] if goal else labels.NO_GOAL).to(language),
        "statusLine": _status_line(goal, clock) if goal else "",
        "energy": state.energy(now),
        "light": light and {"tone": light, "periodMs": LIGHT_PERIOD_MS},
        "breath": breath(state, now, language),
        "advice": state.advice or None,
        "actions": [
            {"intent": intent, "label": labels.INTENTS[intent].to(language)}
            for intent in sensible_intents(state, now)
        ],
        "gestures": [
            {
                "gesture": gesture,
                "label": labels.GESTURES[gesture].to(language),
                "meaning": (labels.INTENTS[intent] if intent else labels.SUGGEST).to(language),
            }
            for gesture, meanings in MEANINGS.items()
            for intent in [meanings[state.goal_state]]
        ],
        "strings": {name: phrase.to(language) for name, phrase in labels.STRINGS.items()},
    }


def seconds_unchanged(state: LoopState, now: float) -> float:
    """How long the view holds, but for the minutes of a long goal, which may show a little late."""
    step = state.goal and state.goal.main_step
    counts_seconds = step and step.minutes and wording.is_told_in_seconds(step.minutes)
    is_ticking = state.sprint or (counts_seconds and state.goal_state == "focused")
    if is_ticking or state.resting_until or now < state.thinking_until:
        return 0
    return state.due_at - now


def sprint_clock(state: LoopState, now: float) -> Phrase | None:
    """The time that is left, or in a race for words the time that has gone."""
    step = state.goal and state.goal.main_step
    if not (step and state.sprint):
        return None
    if (left := state.seconds_left(now)) < inf:
        return msg("{time} left").format(time=wording.clock(ceil(left - 1e-3)))
    gone = step.seconds + state.uncounted_seconds(now)
    return msg("{time} so far").format(time=wording.clock(int(gone)))


def breath(state: LoopState, now: float, language: Language) -> Json | None:
    if state.resting_until is None or now >= state.resting_until:
        return None
    into = (now - state.resting_until + BREATH_SECONDS) % (_INHALE_SECONDS + _EXHALE_SECONDS)
    phase, seconds = ("in", _INHALE_SECONDS) if into < _INHALE_SECONDS else ("out", _EXHALE_SECONDS)
    return {
        "phase": phase,
        "cue": labels.BREATHS[phase].to(language),
        "seconds": seconds,
        "endsAt": timestamp(state.resting_until),
    }


def week_view(week: Week, language: Language) -> Json:
    view: Json = week.public()
    for entry, day in zip(view["days"], week.days, strict=True):
        entry.update(label=report.weekday(day, language), share=round(report.share(day, week), 3))
    for entry in view["provocations"]:
        entry["label"] = messages.NUDGES[entry["kind"]].to(language)
    return {
        **view,
        "summary": week.summary().to(language),
        "chart": report.chart(week, language),
        "markdown": report.markdown(week, language),
    }


def replay(events: Sequence[LoopEvent], language: Language, *, quiet_focus: bool) -> list[Json]:
    acknowledged = {event.data["command"] for event in events if event.kind == "ack"}
    entries = []
    for event in events:
        entry: Json = {"id": event.id, "at": timestamp(event.at), "kind": event.kind}
        if event.kind == "command":
            command = LoopCommand.of(event)
            entry["text"], entry["command"] = event.data[language], command.public(language)
            entry["acknowledged"] = event.id in acknowledged
            entry["silenced"] = command.is_silenced(quiet_focus)
        elif event.kind == "ack":
            continue
        else:
            entry["text"], entry["source"] = _cause(event).to(language), event.data["source"]
        entries.append(entry)
    return entries


def _cause(event: LoopEvent) -> Phrase:
    data = event.data
    source = labels.ORIGINS[data["source"]]
    if event.kind == "gesture":
        return labels.FROM.format(source=source, what=labels.GESTURES[data["gesture"]])
    asked = labels.FROM.format(source=source, what=labels.INTENTS[data["intent"]])
    why = Phrase(data["en"], data["zh"])
    return asked if data["executed"] else msg("{asked}. {why}").format(asked=asked, why=why)


def _progress(work: Goal | Step, running: float, language: Language) -> Json:
    """Time moves by the minute, so that a quiet editor hears little."""
    written, minutes = work.written, (work.seconds + running) / 60 + 1e-4
    shares, details = [float(isinstance(work, Step) and work.is_done)], []
    if work.words:
        shares.append(written / work.words)
        details.append(msg("{done:,}/{target:,} words").format(done=written, target=work.words))
    if work.minutes and wording.is_told_in_seconds(work.minutes):
        whole = max(1, round(work.minutes * 60))
        gone = whole if minutes >= work.minutes else int(minutes * 60)
        shares.append(gone / whole)
        details.append(msg("{done}/{target} s").format(done=gone, target=whole))
    elif work.minutes:
        elapsed = work.minutes if minutes >= work.minutes else int(minutes)
        shares.append(elapsed / work.minutes)
        details.append(
            msg("{done:g}/{target:g} min").format(
                done=round(elapsed, 2), target=round(work.minutes, 2)
            )
        )
    return {
        "words": work.words,
        "minutes": work.minutes,
        "written": written,
        "progress": round(min(1, max(shares)), 3),
        "detail": " · ".join(detail.to(language) for detail in details),
    }


def _status_line(goal: Json, clock: str | None) -> str:
    """The clock comes first, where a narrow bar cannot cut it off."""
    mark = {"idle": "○", "focused": "●", "done": "✓"}[goal["state"]]
    shown = next((step for step in goal["steps"] if step["current"]), goal)
    detail = shown["detail"] if shown["words"] or not clock else ""
    note = goal["note"] if shown["written"] < 0 else ""
    return f"{mark} " + " · ".join(filter(None, (clock, shown["title"], detail, note)))
