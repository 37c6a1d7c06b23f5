"""English function words, by the slot they open for the word beside them.

The usual stop lists also drop *put*, *call*, *move*, *name* and *interest*: the very words
that gstl looks for. This one holds closed classes only.
"""

from enum import IntEnum


class Slot(IntEnum):
    """What stands next to a word. "A put" and "to put" fill different slots."""

    EDGE = 0
    """Punctuation, or the start or end of a sentence."""
    CONTENT = 1
    """A counted word."""
    SYMBOL = 2
    """A number, a single letter, an address or a formula."""
    INDEFINITE = 3
    DEFINITE = 4
    DETERMINER = 5
    POSSESSIVE = 6
    TO = 7
    OF = 8
    PREPOSITION = 9
    BE = 10
    AUXILIARY = 11
    PRONOUN = 12
    CONJUNCTION = 13
    SUBORDINATOR = 14
    ADVERB = 15


_MEMBERS = {
    Slot.INDEFINITE: "a an",
    Slot.DEFINITE: "the",
    Slot.DETERMINER: """all another any both each either every few fewer less many more most much
        neither no other own same several some such these this those""",
    Slot.POSSESSIVE: "'s her his its my our their whose your",
    Slot.TO: "to",
    Slot.OF: "of",
    Slot.PREPOSITION: """aboard about above across after against along alongside amid among
        amongst around as at before behind below beneath beside besides between beyond by despite
        down during except for from in inside into off on onto out outside over per since through
        throughout toward towards under unlike until unto up upon versus via vs with within
        without""",
    Slot.BE: "'m 're am are be been being is was were",
    Slot.AUXILIARY: """'d 'll 've can cannot could did do does doing had has have having may might
        must ought shall should will would""",
    Slot.PRONOUN: """anybody anyone anything everybody everyone everything he hers herself him
        himself i it itself me myself nobody none nothing one oneself others ours ourselves she
        somebody someone something theirs them themselves they us we you yours yourself
        yourselves""",
    Slot.CONJUNCTION: "and but nor or yet",
    Slot.SUBORDINATOR: """although because how if than that though unless what whatever when
        whenever where whereas whereby wherein wherever whether which whichever while whilst who
        whoever whom why""",
    Slot.ADVERB: """again already also else eg etc ever further furthermore hence here hereby
        herein hereof hereto hereunder however ie instead just moreover n't never nevertheless
        nonetheless not now once only otherwise quite rather so then there thereafter thereby
        therefore therein thereof thereto thus too very yes""",
}

SLOTS = {word: slot for slot, members in _MEMBERS.items() for word in members.split()}
FUNCTION_WORDS = frozenset(SLOTS)
