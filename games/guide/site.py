"""Questions about the site itself. Their answers are all this site's own rulings."""

from games import elo
from games.guide.parts import Link, Question
from games.guide.wording import spelt
from games.services.cleanup import IDLE_LIMIT
from games.services.eligibility import DAILY_CAP
from games.services.ending import MOVES_FORGIVEN
from games.services.loading import DEFAULT_TURN_SECONDS
from games.services.playing import TIMEOUTS_BEFORE_A_STAND_IN
from games.services.ratings import ACTIVE_FOR, RANKED_GAMES, RANKED_OPPONENTS
from games.services.schedule import CLAIM_EXTENSION
from games.services.tables import MAX_TURN_SECONDS, MIN_TURN_SECONDS

_PLAYING = (
    Question(
        "account",
        "Do I need an account?",
        "No. You can play as a guest, and if you sign up later you keep your games. An account "
        "takes only a name and a password, and gives you ratings and a page of your own.",
    ),
    Question(
        "friends",
        "How do I play with friends?",
        "Open a table and send them its link, or let them scan its QR code. They type a name and "
        "sit down, and bots can fill the other seats. A private table can be found only by its "
        "link.",
        link=Link("Open a table", "new-table"),
    ),
    Question(
        "talk",
        "Can players chat?",
        "Only with a few friendly phrases that are ready made, because children play here. Nobody "
        "can type a message. Even the phrases are off during rated team games.",
    ),
    Question(
        "past-asks",
        "Can I look back at earlier asks?",
        "That depends on the table. Its host chooses whether everyone sees every ask, the last "
        "three, or only the last one. When the game is over, its replay shows everything.",
        link=Link("Watch replays", "replays"),
    ),
)

_RATINGS = (
    Question(
        "ratings-how",
        "How do ratings work?",
        f"You start on {elo.START:.0f} in each game. Beating a stronger player gains more than "
        f"beating a weaker one, and your first {elo.PROVISIONAL_GAMES} games move you twice as "
        "far. Games with bots have a rating of their own.",
        link=Link("See the sums", "ratings"),
    ),
    Question(
        "ratings-unrated",
        "Why is my game not rated?",
        "The table tells you. A rated game must be opened as one, use the standard rules, and have "
        f"no guests. Among people, two opponents can play {DAILY_CAP} rated games against each "
        "other a day.",
    ),
    Question(
        "ratings-rank",
        "Why have I got a rating but no rank?",
        f"A rank takes {RANKED_GAMES} rated games, one of them in the last {ACTIVE_FOR.days} days. "
        f"Among people it also takes {spelt(RANKED_OPPONENTS)} different opponents.",
        link=Link("See the leaderboards", "leaderboards"),
    ),
)

_BOTS = (
    Question(
        "bots-cheat",
        "Can the bots see my cards?",
        "No. A bot is told only what a person in its seat would be told. When it takes your cards "
        "one after another, it has been listening to the asks.",
    ),
    Question(
        "bots-levels",
        "How good are the bots?",
        "A child can beat the easy ones. Medium plays like a decent club player, and hard forgets "
        "nothing. As teammates they use no secret signals.",
    ),
    Question(
        "bots-own",
        "Can I write a bot of my own?",
        "Yes. Give it an account, mark that account as a bot, and let it play through the API. It "
        "is labelled wherever it appears, and its games count as games with bots.",
        link=Link("Read the API guide", "api-docs"),
    ),
)

_CLOCKS = (
    Question(
        "clock",
        "How long do I have for a turn?",
        f"Usually {DEFAULT_TURN_SECONDS} seconds with other people, and as long as you like alone "
        f"with bots. A host can choose from {MIN_TURN_SECONDS} to {MAX_TURN_SECONDS} seconds, or "
        "no clock, though a rated game between people always has one. Starting a claim adds "
        f"{CLAIM_EXTENSION.seconds} seconds, once a turn.",
    ),
    Question(
        "clock-timeout",
        "What if my time runs out?",
        "The site makes a safe move for you, and never risks a claim that it does not have to. "
        f"After {spelt(TIMEOUTS_BEFORE_A_STAND_IN)} in a row, a bot holds your seat until you "
        "come back.",
    ),
    Question(
        "connection",
        "What if I lose my connection?",
        "Open the table again and carry on: every move is saved. A game alone with bots waits for "
        f"you. A table where nothing happens for {spelt(IDLE_LIMIT.days)} days expires.",
    ),
    Question(
        "leaving",
        "What happens if I leave a game?",
        "A bot takes your seat so that the others can finish, and the game counts as a loss for "
        "you whatever that bot does. The same goes if a bot still has your seat at the end, if you "
        f"let the game expire, or if more than {spelt(MOVES_FORGIVEN)} of your moves, and more "
        "than a quarter of them, were made for you.",
    ),
    Question(
        "leaving-others",
        "What if the others leave?",
        "Bots play on for them. If all your opponents have resigned, you may take the win at once. "
        "If a teammate leaves, you are rated on how the game really ends.",
    ),
)

# By the anchor and the title of their section.
TOPICS = {
    ("playing-here", "Playing here"): _PLAYING,
    ("ratings", "Ratings"): _RATINGS,
    ("bots", "Bots"): _BOTS,
    ("clocks-and-leaving", "Clocks and leaving"): _CLOCKS,
}
