"""A person's puzzle rating, and where they are with their puzzle. See docs/playing.md."""

from typing import NamedTuple

from engine.puzzles.puzzle import DEPTHS, Attempt, Moves, Puzzle
from engine.standings.ratings import PROVISIONAL_GAMES

FIRST_RATING = 1000
GRADES = {depth: FIRST_RATING + 200 * place for place, depth in enumerate(DEPTHS)}
LOWEST_RATING = 600  # so that a bad run leaves no long way back
STAKE, PROVISIONAL_STAKE = 40, 120


class PuzzleProgress(NamedTuple):
    key: int  # the player's key in the database
    puzzle: Puzzle
    step: int = 0  # counts every change, so that no button works twice
    moves: Moves = ()
    rating: int = FIRST_RATING
    tried: int = 0
    solved: int = 0
    change: int | None = None  # what the first try did to the rating, once it is over
    is_retry: bool = False

    @property
    def has_counted(self) -> bool:
        return self.change is not None

    @property
    def number(self) -> int:
        return self.tried + (not self.has_counted)

    def moved(self, attempt: Attempt) -> "PuzzleProgress":
        moved = self._replace(step=self.step + 1, moves=attempt.moves)
        if attempt.verdict == "open" or self.has_counted:
            return moved
        is_solved = attempt.verdict == "solved"
        expected = 1 / (1 + 10 ** ((GRADES[self.puzzle.depth] - self.rating) / 400))
        stake = PROVISIONAL_STAKE if self.tried < PROVISIONAL_GAMES else STAKE
        rating = max(LOWEST_RATING, self.rating + round(stake * (is_solved - expected)))
        return moved._replace(
            rating=rating,
            change=rating - self.rating,
            tried=self.tried + 1,
            solved=self.solved + is_solved,
        )

    def again(self) -> "PuzzleProgress":
        return self._replace(step=self.step + 1, moves=(), is_retry=True)

    def given(self, puzzle: Puzzle) -> "PuzzleProgress":
        return self._replace(
            step=self.step + 1, puzzle=puzzle, moves=(), change=None, is_retry=False
        )


def depth_for(rating: int) -> int:
    return min(GRADES, key=lambda depth: abs(GRADES[depth] - rating))
