from games.engine import VARIANTS, Ask, Claim, rules_for
from games.guide import shared
from games.guide.examples import Example, Move
from games.guide.parts import Guide, Question, Rule, Tip, Variation, pile
from games.guide.wording import cards_each, sets_to_win, spelt

_GAME = VARIANTS["russian-fish"]
_SETS = len(_GAME.deck.groups)
_TIE = f"{_SETS // 2}–{_SETS // 2}"

_RULES = (
    Rule(
        "Make two teams",
        "Six players form two teams of three and sit alternately, so that both your neighbours "
        "are opponents. Teammates may not see each other’s cards or talk about them.",
    ),
    Rule(
        "Deal the sets",
        f"Take out the 8s and deal the other {len(_GAME.deck.cards)} cards, {cards_each(_GAME)} "
        f"each. Every suit now falls into a low set, 2 to 7, and a high set, 9 to ace. That makes "
        f"{spelt(_SETS)} sets of six.",
        (shared.LOW_CLUBS, shared.HIGH_HEARTS),
    ),
    Rule(
        "Ask an opponent for one card",
        "On your turn, pick an opponent and name any exact card that is still in play. You need "
        "not hold any of its set. You may even name a card in your own hand, as a bluff.",
        (pile("7C", "“Have you got the 7 of clubs?”"),),
    ),
    shared.HIT_OR_MISS,
    shared.claiming("Get even one wrong and it goes to the other team."),
    shared.OUT_OF_CARDS,
    shared.winning(_GAME, f"A trick is this game’s word for a set that is won. {_TIE} is a tie."),
)

_ALEX, _BETH, _CARL, _DINA = range(4)
_EXAMPLE = Example(
    title="The classic example: the low clubs",
    rules=rules_for(_GAME.name, 6),
    names=("Alex", "Beth", "Carl", "Dina", "Emma", "Femi"),
    hands=("2C 6C", "7C", "", "3C 4C 5C", "KD", "9S"),
    follow=("low-clubs",),
    opening="We will follow just the low clubs. Dina has three, and will keep quiet and listen.",
    moves=(
        Move(Ask(_ALEX, _BETH, card="7C"), "A hit. That was Beth’s only low club."),
        Move(
            Ask(_ALEX, _BETH, card="5C"),
            "A miss, so it is Beth’s turn. Everyone now suspects that Alex collects low clubs.",
        ),
        Move(
            Ask(_BETH, _ALEX, card="7C"),
            "She asks for it straight back. In Russian Fish you may, with none of the set in hand.",
        ),
        Move(Ask(_BETH, _ALEX, card="6C"), "Alex surely had a reason to ask. A good guess."),
        Move(Ask(_BETH, _CARL, card="KD"), "Beth tries another set, and loses the turn."),
        Move(Ask(_CARL, _DINA, card="9S"), "A costly miss: it lets Dina in."),
        Move(
            Ask(_DINA, _ALEX, card="2C"),
            "Dina holds the 3, 4 and 5, and saw Beth take the 6 and 7. That left only the 2, and "
            "Alex had shown an interest.",
        ),
        Move(
            Claim.of(
                _DINA,
                dict.fromkeys(("2C", "3C", "4C", "5C"), _DINA) | {"6C": _BETH, "7C": _BETH},
            ),
            "“I have the 2, 3, 4 and 5, and Beth has the 6 and 7.” That is the first trick, and it "
            "is still Dina’s turn.",
        ),
    ),
)

_STRATEGY = (
    Tip(
        "Follow one or two sets",
        "The game rewards attention, but nobody needs to remember it all. You will get a long "
        "way by keeping close track of just one or two sets.",
    ),
    Tip(
        "Watch who else asks in your sets",
        "They probably hold some of the cards that you are missing. If it is an opponent, you know "
        "whom to ask. If it is a teammate, you are closer to a claim.",
    ),
    Tip(
        "Believe most asks",
        "Bluffing is allowed, but people seldom ask for cards that they hold. Whoever asks for the "
        "5 of clubs very likely has not got it.",
    ),
    Tip(
        "Agree no signals, and bluff with care",
        "Casual teams are fairest when nobody has agreed signals beforehand. A false clue then "
        "fools your teammates just as well as it fools your opponents.",
    ),
)

_QUESTIONS = (
    Question(
        "russian-fish-who",
        "Who may I ask?",
        "Anyone on the other team who still has cards. You may never ask a teammate, so you have "
        "to work out their hands from what they ask.",
    ),
    Question(
        "russian-fish-when-to-claim",
        "When should I claim?",
        "On your turn, when you know that your team has all six cards of a set and who holds each. "
        "A guess can hand it to the other team, so wait until you are sure. Then do not delay, "
        "since in this game they may ask for its cards while holding none.",
    ),
    Question(
        "russian-fish-wrong-claim",
        "What if my claim is wrong?",
        "The other team takes the trick, even if your team had all six cards and you only mixed up "
        "who had which. The true holders are shown and the cards leave the game.",
        ruling="You keep the turn.",
    ),
    Question(
        "russian-fish-no-cards",
        "What if I run out of cards?",
        "Nobody can ask you any more. If it is your turn, pass it to a teammate who has cards. If "
        "the other team has no cards left, the player on turn claims all the remaining sets.",
        ruling="If your whole team is out of cards, you pass to an opponent who has some.",
    ),
    Question(
        "russian-fish-ties",
        "Can the game be a tie?",
        f"Yes, at {_TIE}, and it is common: between a fifth and a third of close games end that "
        f"way. It takes {spelt(sets_to_win(_GAME))} tricks to win. Canadian Fish adds a ninth set "
        "to settle it.",
    ),
    Question(
        "russian-fish-or-literature",
        "How is Russian Fish different from Literature?",
        "They are one game, known by both names. On this site, Literature is the stricter "
        "form: you must hold a card of the set that you ask in, you may not ask for your own "
        "cards, and a claim that only mixes up teammates scores for nobody. Literature also seats "
        "eight.",
        ruling="Each of the two has its own leaderboards.",
    ),
)

GUIDE = Guide(
    variant=_GAME,
    introduction="Go Fish grown up, and played in teams. Every card is dealt and every question "
    "is a clue. You win by knowing what your teammates hold without ever seeing it.",
    cover=("2C", "3C", "4C", "5C", "6C", "7C"),
    glance={"To win": f"{sets_to_win(_GAME)} tricks of {_SETS}", "To learn": "Medium"},
    rules=_RULES,
    rulings=shared.TEAM_RULINGS,
    example=_EXAMPLE,
    strategy=_STRATEGY,
    variations=(
        Variation(
            "Only sets you hold",
            "You need a card of a set to ask in it, so a lost last card stays lost.",
            "Play asking only in your sets",
            _GAME,
            {"must_hold": True},
        ),
        Variation(
            "No bluffing",
            "You may not ask for a card in your own hand. Good while a team is learning.",
            "Play with no bluffing",
            _GAME,
            {"bluff": False},
        ),
        Variation(
            "Gentler claims",
            "If your team has the whole set but you mix up who holds what, nobody scores.",
            "Play with gentler claims",
            _GAME,
            {"misplaced": "cancelled"},
        ),
        Variation(
            "Claim at any time",
            "Anyone who has cards may claim without waiting for their turn.",
            "Play with claims at any time",
            _GAME,
            {"claim_anytime": True},
        ),
        shared.LITERATURE,
        shared.CANADIAN_FISH,
    ),
    history=(
        "Alan De Smet learnt Russian Fish at Gen Con in 2007 and afterwards wrote down the rules "
        "that this site follows. The game is also known as Literature.",
    ),
    questions=_QUESTIONS,
)
