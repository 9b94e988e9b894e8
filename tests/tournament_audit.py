"""What must hold of every stored tournament, at any moment. It shares no code with the bot's."""

import json
from collections import Counter
from fractions import Fraction
from math import floor


def check_tournaments(query, noted):
    """`noted` keeps the seatings and points of earlier checks, which may never change."""
    tables = query(
        "SELECT tournament_id, round, table_number, id FROM tables WHERE tournament_id NOT NULL"
    )
    dealt = {tuple(where): table_id for *where, table_id in tables}
    assert len(dealt) == len(tables), "a table was made twice"
    meetings = query(
        "SELECT tournament_id, round, number, entrants, table_id, points FROM meetings"
    )
    assert set(dealt) <= {row[:3] for row in meetings}, "a table belongs to no round"
    facts, seated = {}, Counter()
    for tournament, round_number, number, entrants, table_id, points in meetings:
        where = tournament, round_number, number
        seated.update((tournament, round_number, one) for one in json.loads(entrants))
        assert table_id in (None, dealt.get(where)), f"{where} names another's table"
        facts["seating", where] = entrants
        if points:
            facts["points", where] = points
            if ("points", where) not in noted:
                _check_points(query, table_id, json.loads(points))
    assert set(seated.values()) <= {1}, "an entrant is seated twice in a round"
    assert noted.items() <= facts.items(), "a seating or its points changed"
    noted.update(facts)
    for complaint, wrong in WRONG.items():
        assert not (rows := query(wrong)), f"{complaint}: {rows}"


WRONG = {
    "someone has two seats in a round": """
        SELECT tournament_id, round, player_key FROM tables JOIN seats ON table_id = id
        WHERE tournament_id NOT NULL AND player_key NOT NULL
        GROUP BY 1, 2, 3 HAVING COUNT(*) > 1""",
    "someone is entered twice": """
        SELECT tournament_id, player_key FROM entrants WHERE player_key NOT NULL
        GROUP BY 1, 2 HAVING COUNT(*) > 1""",
    "a seat is not its entrant's": """
        SELECT meetings.table_id, seat FROM meetings JOIN seats USING (table_id)
        JOIN entrants ON entrants.tournament_id = meetings.tournament_id
         AND entrants.number = json_extract(meetings.entrants, '$[' || seat || ']')
        WHERE seats.player_key != entrants.player_key""",
    "a round's tables differ by more than one": """
        SELECT tournament_id, round FROM meetings GROUP BY 1, 2
        HAVING MAX(json_array_length(entrants)) > MIN(json_array_length(entrants)) + 1""",
    "it went on without a table's result": """
        SELECT id, meetings.round, number FROM tournaments JOIN meetings ON tournament_id = id
        WHERE points IS NULL
          AND (meetings.round < tournaments.round OR phase = 'break' OR ending = 'played_out')""",
    "it would wait for ever": """
        SELECT id FROM tournaments WHERE phase != 'over' AND deadline IS NULL""",
}


def _check_points(query, table_id, points):
    assert query(f"SELECT phase FROM tables WHERE id = {table_id}") == [("over",)]
    [(ending,)] = query(f"SELECT ending FROM tables WHERE id = {table_id}")
    if ending in ("moderator", "channel_deleted"):
        assert not any(points), f"table {table_id} was called off, and gave {points}"
        return
    # Everyone starts with one miss, until they open their hand.
    showed = f"""missed = 0 OR missed = 1 AND seat IN (
        SELECT seat FROM moves WHERE table_id = {table_id} AND mover = 'person')"""
    present = query(  # whoever the others removed keeps the points of their seat
        f"""SELECT level IS NULL AND NOT has_left AND ({showed}) OR was_removed FROM seats
            WHERE table_id = {table_id} ORDER BY seat"""
    )
    places = query(
        f"""SELECT place FROM result_seats JOIN results USING (sequence)
            WHERE table_id = {table_id} ORDER BY seat"""
    )
    if not places:  # a game against the house alone stores none
        assert query(f"SELECT kind FROM tables WHERE id = {table_id}") == [("friendly",)]
        assert all(0 <= won <= 12 * here for won, (here,) in zip(points, present, strict=False))
        return
    due = []
    for place, (is_here,) in zip(places, present, strict=True):
        beaten = sum(other > place for other in places) + Fraction(places.count(place) - 1, 2)
        due.append(is_here * floor(12 * beaten / (len(places) - 1) + Fraction(1, 2)))
    # A removed player's cards decide their points, which no place shows. Second is their most.
    second = floor(Fraction(12 * (len(places) - 2), len(places) - 1) + Fraction(1, 2))
    for (seat,) in query(f"SELECT seat FROM seats WHERE table_id = {table_id} AND was_removed"):
        due[seat] = max(0, min(points[seat], second))
    assert points == due, f"table {table_id} gave {points} for the places {places}, not {due}"
