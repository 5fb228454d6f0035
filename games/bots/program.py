"""One game of a program: it is started, told every move, and checked for legality and time."""

import os
import shutil
import signal
import threading
import time
from collections.abc import Sequence
from concurrent.futures import wait
from dataclasses import dataclass
from pathlib import Path
from random import Random

from games.bots import protocol
from games.bots.process import LONGEST_LINE, Process, as_text
from games.bots.reports import Failure, Fatal, Fault, excerpt
from games.rules import BOTS_RULES, IllegalMove, Move, Position, Reason, replay

MOVE_TIME = 10.0
# The site waits 30 seconds for a first move.
FIRST_MOVE_TIME = 20.0
_CHECK_EVERY = 0.25

_WHY_ILLEGAL = {
    Reason.WRONG_BOARD: "is in the wrong board",
    Reason.BOARD_CLOSED: "is in a board that is already decided",
    Reason.CELL_TAKEN: "is taken",
}


@dataclass(frozen=True, slots=True)
class Program:
    """How to run it. Times are in seconds."""

    command: Sequence[str]
    move_time: float = MOVE_TIME
    show_stderr: bool = False

    def __post_init__(self) -> None:
        name = self.command[0]
        if shutil.which(name):
            return
        if not shutil.which(Path(name).absolute(), os.F_OK):
            raise Fatal(f"Cannot run {name!r}: there is no such program.")
        if Path(name).name == name and shutil.which(f"./{name}"):
            raise Fatal(f"Cannot run {name!r}: write it as ./{name}.")
        raise Fatal(f"Cannot run {name!r}: it is not executable. Name its interpreter before it.")


class Session:
    """The program at one game. `close` may be called from another thread than `choose`."""

    def __init__(
        self, program: Program, rules: str = BOTS_RULES, dice: Random | None = None
    ) -> None:
        self._program, self._rules, self._dice = program, rules, dice or Random()
        self._process: Process | None = None
        # The moves that the process knows of. Its own is the last.
        self._seen: list[Move] = []
        self._is_closed = False
        self._lock = threading.Lock()

    def choose(self, moves: Sequence[Move]) -> Move:
        """Its answer to these moves. Raises Failure."""
        if self._process is None or list(moves[: len(self._seen)]) != self._seen:
            self._restart()
        # The protocol cannot set up a position, so the program is led through each turn that
        # it has missed, with the move that was played as the only legal one.
        first_missed = len(self._seen) + 1 if self._seen else len(moves) % 2
        for ply in range(first_missed, len(moves), 2):
            self._play_turn(moves[:ply], only=moves[ply])
        return self._play_turn(moves)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._stop()

    def _restart(self) -> None:
        with self._lock:
            self._stop()
            if self._is_closed:
                raise Fatal("The game is over.")
            name, *arguments = self._program.command
            try:
                # Windows finds a .bat or .cmd file only by its full name.
                command = [shutil.which(name) or name, *arguments]
                self._process = Process(command, show_stderr=self._program.show_stderr)
            except OSError as error:
                raise Fatal(f"Cannot run {name!r}: {error.strerror}.") from error
            self._seen = []

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.stop()

    def _play_turn(self, moves: Sequence[Move], only: Move | None = None) -> Move:
        process, position = self._process, replay(self._rules, moves)
        if process is None:
            raise Fatal("The game is over.")
        choices = [only] if only else list(position.legal_moves())
        # CodinGame shuffles them, so a program that takes the first one plays at random.
        self._dice.shuffle(choices)
        question = protocol.write_turn(moves[-1] if moves else None, choices)
        try:
            move = _move_in(self._ask(process, question), position, only)
        except Failure as failure:
            # Killed first, or its stderr would end with a complaint about the closed input.
            process.kill()
            self.close()
            failure.describe(position, moves, process.stderr_tail)
            raise
        self._seen = [*moves, move]
        return move

    def _ask(self, process: Process, question: str) -> str:
        seconds = self._program.move_time * (1 if self._seen else FIRST_MOVE_TIME / MOVE_TIME)
        deadline = time.monotonic() + seconds
        answer = process.ask(question)
        while True:
            # Read before the wait, which gives a last line the time to arrive.
            status = process.exit_status
            if wait([answer], _CHECK_EVERY).done and answer.result():
                break
            if status is not None:
                raise Failure(Fault.CRASH, _ending(status))
            if time.monotonic() > deadline:
                if answer.done():
                    raise Failure(Fault.CRASH, "it closed its output")
                raise Failure(Fault.HANG, f"it wrote no whole line in {seconds:g} s")
            if answer.done():
                time.sleep(0.01)
        if len(answer.result()) >= LONGEST_LINE:
            raise Failure(Fault.ILLEGAL_MOVE, "it wrote a line of over a megabyte")
        return as_text(answer.result()[:1024])


def _move_in(line: str, position: Position, only: Move | None) -> Move:
    square = protocol.read_square(line)
    if square is None:
        raise Failure(Fault.ILLEGAL_MOVE, f"{excerpt(line)} does not start with two numbers")
    move, written = protocol.MOVES.get(square), excerpt(" ".join(map(str, square)))
    if only and move != only:
        cause = f"it was offered only '{protocol.spell(only)}', and played {written}"
        raise Failure(Fault.NO_REPLAY, cause)
    if move is None:
        raise Failure(Fault.ILLEGAL_MOVE, f"{written} is off the board")
    try:
        position.play(move)
    except IllegalMove as error:
        raise Failure(Fault.ILLEGAL_MOVE, f"{written} {_WHY_ILLEGAL[error.reason]}") from None
    return move


def _ending(status: int) -> str:
    if status >= 0:
        return f"it exited with status {status}"
    return f"it was ended by signal {-status} ({signal.strsignal(-status)})"
