"""The Dutch system, by py4swiss. Only the pairing process imports this."""

from py4swiss.engines.common import PairingError
from py4swiss.engines.dutch import Engine
from py4swiss.trf import ParsedTrf
from py4swiss.trf.codes import PlayerCode
from py4swiss.trf.results import ColorToken, ResultToken, RoundResult
from py4swiss.trf.sections import PlayerSection, XSection

_NEVER_THE_LAST = 99
"""The number of stages that py4swiss is told. In the last stage it would let a leader begin three games in a row."""

Card = tuple[int, bool, list[tuple[int, str, str]]]
"""The shape of a ``swiss.Card``, which arrives here as JSON."""


def pair(cards: list[Card]) -> list[tuple[int, int | None]]:
    withdrawn = {seed for seed, (_, is_withdrawn, _) in enumerate(cards, 1) if is_withdrawn}
    # The system would pair two players again if their game was forfeited. Here nobody is paired twice.
    forfeited = {(seed, id) for seed, (_, _, stages) in enumerate(cards, 1) for id, _, got in stages if got == "-"}
    options = XSection(number_of_rounds=_NEVER_THE_LAST, zeroed_ids=withdrawn, forbidden_pairs=forfeited)
    sections = []
    for seed, (_, _, stages) in enumerate(cards, 1):
        results = [RoundResult(id=id, color=ColorToken(side), result=ResultToken(got)) for id, side, got in stages]
        points = sum(map(options.scoring_point_system.get_points_times_ten, results))
        code = PlayerCode("001")
        sections.append(
            PlayerSection(code=code, starting_number=seed, points_times_ten=points, rank=seed, results=results)
        )
    try:
        found = Engine.generate_pairings(ParsedTrf(player_sections=sections, x_section=options))
    except PairingError:
        return []
    return [(cards[each.white - 1][0], cards[each.black - 1][0] if each.black else None) for each in found]
