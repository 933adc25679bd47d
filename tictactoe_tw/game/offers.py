"""Draw offers. All that matters of them is read from the round's log, so a move has nothing to keep up to date."""

from typing import NamedTuple

from tictactoe_tw.game.refusal import Refused
from tictactoe_tw.game.swap2 import mover_after
from tictactoe_tw.game.terms import Opening
from tictactoe_tw.game.transcript import Note

_OFFERS = Note.OFFER_BY_0, Note.OFFER_BY_1


class Offers(NamedTuple):
    standing: int | None
    """The seat whose offer can be taken."""
    have_moved: set[int]
    may_offer: set[int]

    @classmethod
    def in_round(cls, log: bytes, opener: int, opening: Opening | None) -> "Offers":
        standing, have_moved, may_offer = None, set(), set[int]()
        for index, entry in enumerate(log):
            if entry in _OFFERS:
                may_offer.discard(standing := entry - Note.OFFER_BY_0)
            elif entry == Note.DECLINED:
                standing = None
            else:
                have_moved.add(mover := mover_after(log[:index], opener, opening))
                may_offer.add(mover)
                standing = standing if standing == mover else None
        return cls(standing, have_moved, may_offer)

    def note_for(self, seat: int, is_willing: bool) -> Note:
        if self.standing == 1 - seat:
            return Note.AGREED if is_willing else Note.DECLINED
        if not is_willing:
            raise Refused("state", "No draw is on offer.")
        if seat not in self.may_offer:
            raise Refused(
                "state", "Make a move before you offer a draw" + (" again." if seat in self.have_moved else ".")
            )
        return _OFFERS[seat]


def standing_offer(log: bytes, opener: int, opening: Opening | None) -> int | None:
    return Offers.in_round(log, opener, opening).standing if any(offer in log for offer in _OFFERS) else None
