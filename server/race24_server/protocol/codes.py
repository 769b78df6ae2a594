"""The codes with which the server says what went wrong, and their meanings.

The meanings go into docs/reference.md, so their links are relative to that page.
"""

ERRORS = {
    # The message.
    "bad_message": (
        "The message is not JSON, has an unknown type or a field of the wrong shape, or has "
        "merges that cannot be made."
    ),
    "bad_settings": "A setting is not allowed. If just one is at fault, `setting` names it.",
    "bad_cards": "The cards are not a hand. The message says why.",
    # Entering a room.
    "no_such_room": "No room has this code.",
    "bad_name": "The name does not have 1 to 24 visible characters.",
    "name_taken": "The name is the same as one in the room, or looks like it.",
    "name_alike": (
        "The name is that of the absent player in `name`, but for its accents. Knock for that "
        "seat, or join with `distinct`."
    ),
    "not_listed": "The room has a class list, and this name is not on it.",
    "bad_token": "The token is not, or is no longer, that of a seat or a projector.",
    "bad_create_key": "Making a room on this server takes the operator's key.",
    "bad_card": "No card has these letters.",
    "banned": "The host has banned this seat or this device.",
    "knocked": "A knock, or its withdrawal, has been noted.",
    "turned_away": "The host has said no to a knock.",
    "needs_card": "It takes the pupil's own card. For `join`, the host's return will do too.",
    "host_away": "The room is a class, and its host is not there.",
    "room_full": "The room has no more seats.",
    "room_locked": "The room takes no newcomers.",
    "too_many_seats": "This `device` has too many seats in the room.",
    "not_in_room": "The message needs a room, and came before `welcome`.",
    "already_in_room": "The socket has entered a room already.",
    # Who may send it.
    "not_own_machine": (
        "It takes the secret of [the server's own computer](http.md#the-servers-own-computer)."
    ),
    "not_host": "Only the host may do this.",
    "not_playing": "Only a player may do this.",
    # In a room.
    "no_such_seat": "The room has no such seat.",
    "no_such_match": "The room has no such match.",
    "no_such_set": "The room has no such set.",
    "unknown_round": "The room has no such round.",
    "wrong_phase": "It cannot be done at this point of the game.",
    "no_players": "A match cannot start without a player.",
    "shared_device": "Some players share a device, and the game is `head_to_head`.",
    "not_an_old_friend": "The voter or the chosen seat is away, or is new since the host left.",
    "no_hint": "No hint can be had now.",
    "cannot_claim": "Somebody else has the hand, the match is paused, or your last claim lapsed.",
    "no_nudge": "No tactic fits the cards under these rules. It costs nothing.",
    "no_reactions": "The host has turned reactions off.",
    "set_closed": "The set's date has passed.",
    "too_many_sets": "The room has 50 open sets already.",
    "no_hands": "Nobody has missed a hand since `missed_since`.",
    # Lists and files.
    "list_too_long": "The list has over 10,000 lines, or a line of over 10,000 characters.",
    "bad_file": "The file cannot be read.",
    "web_page": "The file is markup with no table in it.",
    "file_too_big": (
        "The file is too large. A spreadsheet may have 20 MiB and 500,000 cells once unpacked."
    ),
    # Limits.
    "rate_limited": "Messages or searches came faster than the [limit](hosting.md#limits).",
    "too_many_rooms": "The [limit](hosting.md#limits) on new rooms was reached.",
    "too_many_tries": "The [limit](hosting.md#limits) on wrong codes was reached.",
    "too_slow": "These rules take too long to search.",
    "busy": "The server has too much work waiting, or the room has just changed. Try again.",
    # Trouble on the server.
    "store_away": (
        "The store is out of reach or full. Try again. A `submit` may or may not have been stored."
    ),
    "server_error": "The server failed. Try again. A `submit` may or may not have been stored.",
    "store_damaged": (
        "The room's stored data is [damaged](operating.md#a-damaged-store), and trying again does "
        "not help. Keep the token, which works after a restore."
    ),
    # Over HTTP only.
    "not_found": "There is nothing at this HTTP path.",
    "bad_method": "The HTTP route takes another method.",
    "room_exists": "A class's file was opened over HTTP, and a room has its code already.",
    "bad_origin": "The socket was refused over HTTP, because another site's page asked for it.",
    "too_many_sockets": "The socket was refused over HTTP, as its address has too many open.",
}
"""An `error` message and a refused HTTP request have one of these codes."""

WRONG_ANSWERS = {
    "card_reused": "A merge uses a position that is empty by then.",
    "same_card": "A merge uses the same position twice.",
    "no_such_card": "A merge uses a position that the hand does not have.",
    "card_left_over": "Not every card was used.",
    "division_by_zero": "A step divides by zero.",
    "op_not_allowed": "The room's rules do not allow the operation.",
    "not_whole": "A step gives a fraction, and the setting `whole` is on.",
    "negative": "A step is below zero, and the setting `no_negatives` is on.",
    "not_exact": "A step has no exact result.",
    "undefined": "A step has no defined result.",
    "too_big": "A step gives a number that is too large.",
    "wrong_total": "The result is not the target.",
    "not_claimed": "The setting `buzzer` is on, and you do not have the hand.",
    "sat_out": "You are sitting this hand out.",
}
"""A `verdict` whose status is `wrong` has one of these codes."""

LINE_PROBLEMS = {
    "bad_cards": "The line cannot be read as cards.",
    "card_count": "The hand has the wrong number of cards.",
    "card_is_date": "A spreadsheet has turned a card such as 1/2 into a date.",
    "card_too_big": "A card is above `max_value`.",
    "unsolvable": "The hand has no solution under these rules.",
    "too_many_hands": "The list has too many hands.",
    "not_a_name": "The line has no name in the chosen columns, or only an e-mail address.",
    "bad_name": "The name cannot be used in a room.",
    "bad_letters": "Some of the name's letters were lost when the file was saved.",
}
"""A line that `read_hands` or `read_names` cannot use has one of these codes."""
