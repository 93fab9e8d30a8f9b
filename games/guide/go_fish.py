from games.engine import VARIANTS, Ask, rules_for
from games.guide import shared
from games.guide.examples import ANN, BEN, CLEO, Example, Move
from games.guide.parts import Guide, Question, Rule, Tip, Variation, pile
from games.guide.wording import listed, spelt

_GAME = VARIANTS["go-fish"]
_DEALT = listed(f"{cards} each for {spelt(n)} players" for n, cards in _GAME.hand_sizes.items())

_RULES = (
    Rule(
        "Deal the cards",
        f"Deal {_DEALT}. The rest lie face down in the middle: that is the pond.",
        (pile("? ? ? ? ?", "The pond"),),
    ),
    Rule(
        "Ask for a rank that you hold",
        "A rank is a card’s number or picture, whatever its suit. On your turn, pick one player "
        "who has cards and ask for a rank that is in your own hand.",
        (pile("3H 7C 7D KC", "You may ask for 3s, 7s or kings"),),
    ),
    Rule(
        "If they have any, take them all",
        "That is a hit. They must give you every card of that rank, and you ask again: the same "
        "player or another, for the same rank or another.",
        (pile("KD KH", "“Any kings?” Both come to you"),),
    ),
    Rule(
        "If they have none, go fish",
        "That is a miss. They say “Go Fish!” and you draw one card from the pond. If it is the "
        "rank you asked for, show it and go again. If not, keep it secret, and the player on your "
        "left goes next. Once the pond is empty, a miss just ends your turn.",
    ),
    Rule(
        "Lay down your books",
        "All four cards of a rank make a book. As soon as you have one, show it and put it face "
        "down in front of you.",
        (pile("7C 7D 7H 7S", "A book of 7s"),),
    ),
    Rule(
        "Refill an empty hand",
        "Whenever your hand runs out, on your turn or not, take as many cards from the pond as you "
        "were dealt, or as many as are left. With no hand and no pond you are out, and your books "
        "still count.",
    ),
    Rule(
        "Count the books",
        f"The game ends when all {spelt(len(_GAME.deck.groups))} books are down. Whoever has most "
        "wins, and players who are level at the top share the win.",
    ),
)

_EXAMPLE = Example(
    title="The first round of a game for three",
    rules=rules_for(_GAME.name, 3),
    hands=("3H 7C 7D 9S QD KC", "2C 5D 7H JS KD KH", "3C 3D 4S 7S 9H AC"),
    pond="5S 2H 8C",
    opening="You can see all three hands. The players see only their own.",
    moves=(
        Move(Ask(ANN, BEN, rank="7"), "A hit, so Ann goes again. Everyone now knows about her 7s."),
        Move(Ask(ANN, CLEO, rank="7"), "Four of a rank: the first book. It is still Ann’s turn."),
        Move(
            Ask(ANN, CLEO, rank="K"),
            "A miss, and the card is no king. The turn goes left to Ben, not to Cleo.",
        ),
        Move(
            Ask(BEN, ANN, rank="K"),
            "Ben was listening. Ann could ask for kings only because she had one.",
        ),
        Move(
            Ask(BEN, CLEO, rank="2"), "A lucky catch! It is the rank he wanted, so he goes again."
        ),
        Move(
            Ask(BEN, CLEO, rank="5"),
            "Ann has a 5, but she drew it in secret, so Ben could not have known.",
        ),
        Move(
            Ask(CLEO, BEN, rank="K"),
            "Cleo knows that Ben has kings. Until she draws one, she cannot ask for them.",
            refused=True,
        ),
        Move(Ask(CLEO, ANN, rank="3"), "A good guess. So it goes on, until every book is down."),
    ),
)

_STRATEGY = (
    Tip(
        "Every ask gives a card away",
        "Asking for queens tells the table that you hold one, and that goes for your asks as much "
        "as anyone’s. Pay that price for asks that are likely to bring in several cards.",
    ),
    Tip(
        "Listen when it is not your turn",
        "Most of what you can learn comes from what the others ask each other. After a hit, the "
        "asker has at least two of that rank.",
    ),
    Tip(
        "Remember the misses too",
        "Someone who said “Go Fish!” to 9s has no 9s. That stays true until they next draw a card.",
    ),
    Tip(
        "Start with the surer guess",
        "With two good asks in mind, make the safer one first. You get to the second only if the "
        "first one hits.",
    ),
    Tip(
        "Spread your asks around",
        "Going back to the same player again and again shows your hand and teaches you little "
        "about everyone else’s.",
    ),
)

EXACT_CARD = Variation(
    "Exact card",
    "Harder. Ask for one card, such as the 7 of hearts, of a rank that you hold. Only drawing that "
    "very card is a lucky catch.",
    "Play with exact cards",
    _GAME,
    {"ask": "card"},
)
PAIRS = Variation(
    "Pairs",
    f"Shorter, and good for small children. Two of a rank make a book, so there are "
    f"{len(_GAME.deck.cards) // 2} to collect.",
    "Play Go Fish with pairs",
    _GAME,
    {"book": 2},
)
_NO_EXTRA_TURN = Variation(
    "No extra turn",
    "The turn goes left after every ask, hit or miss, so nobody runs away with a long chain.",
    "Play with no extra turn",
    _GAME,
    {"extra_turn": False},
)

_QUESTIONS = (
    Question(
        "go-fish-deal",
        "How many cards are dealt?",
        f"Deal {_DEALT}. Whatever is left over goes face down and becomes the pond.",
    ),
    Question(
        "go-fish-any-rank",
        "May I ask for any rank?",
        "No, only for a rank that is in your hand. That is why every question tells the others "
        "something true about your cards.",
    ),
    Question(
        "go-fish-hit",
        "What if the other player has it?",
        "They give you every card they have of that rank, and you go again. One hit can follow "
        "another for as long as you keep guessing right.",
    ),
    Question(
        "go-fish-empty-hand",
        "What if my hand runs out?",
        "You take a new hand from the pond, as big as the one you were dealt. If the pond is empty "
        "you are out, and you wait while the others finish.",
        ruling="The new hand comes at once, even when it is not your turn.",
    ),
    Question(
        "go-fish-book",
        "What is a book?",
        "All four cards of one rank. You show them and put them aside, and whoever has the most "
        "books at the end wins.",
    ),
    Question(
        "go-fish-skill",
        "Is there skill in it?",
        "Yes: memory, and working things out from what you remember. Over a few games, a player "
        "who keeps track of the asks beats one who does not.",
    ),
)

GUIDE = Guide(
    variant=_GAME,
    introduction="For most people, this is their first card game. A five-year-old can play it, and "
    "a good memory still wins it.",
    cover=("7C", "7D", "7H", "7S"),
    glance={"Time": "5–12 minutes", "To learn": "Easy"},
    rules=_RULES,
    rulings=(
        shared.FIRST_PLAYER,
        "A book goes down at once however you came by it, even in the deal or a refill.",
        "If your draw finishes some other book, you lay it down but your turn is still over.",
        "When both players run out on the same ask, the asker takes new cards second.",
        "In pairs, three of a rank lay down the first two in the order clubs, diamonds, hearts, "
        "spades.",
        "Exact cards cannot be played with no extra turn: two careful players would never stop "
        "snatching one card from each other.",
        shared.STALLING,
    ),
    example=_EXAMPLE,
    strategy=_STRATEGY,
    variations=(EXACT_CARD, PAIRS, _NO_EXTRA_TURN, shared.AUTHORS, shared.HAPPY_FAMILIES),
    history=(
        "Go Fish belongs to the quartet games, in which players collect sets of four by asking one "
        "another for cards. David Parlett and John McLeod both treat them as one family, which "
        "seems to have begun in Europe.",
        "Its recorded ancestor is Authors, played in the United States in the nineteenth century. "
        "There you must ask for an exact card. Asking for a whole rank instead is what lets a "
        "five-year-old join in.",
        "Britain had a relative of its own. Happy Families came out there about 1851, and its "
        "families were drawn by John Tenniel, the illustrator of Alice in Wonderland.",
        "The name Go Fish is American, from the twentieth century. It refers to drawing from the "
        "pond, which is the one thing that this game added.",
    ),
    questions=_QUESTIONS,
)
