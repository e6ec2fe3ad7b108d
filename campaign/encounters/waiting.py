"""An action that waits for answers keeps what it started from, so that it can run again after any edit or restart."""

from typing import Any

import msgspec

from rules.asking import Answer, Question


class Start(msgspec.Struct, frozen=True):
    """The fight and its fighters' sheets, as JSON, at a moment of game time."""

    state: dict[str, Any]
    sheets: dict[str, dict[str, Any]]
    now: int


class WaitingAction(msgspec.Struct, frozen=True):
    stamp: str
    command: dict[str, Any]
    start: Start
    answers: dict[str, Answer]
    questions: list[Question]
    quiet: bool = False  # a hidden fighter's, of which players have seen nothing yet
