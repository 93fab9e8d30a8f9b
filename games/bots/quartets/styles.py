"""The hard bot's weights, for each kind of table.

They were fitted by policy gradient, in games against the bot itself and against simple players
with perfect memories. Only the proportions within one style matter.
"""

from .appraisal import Traits

SILENCE = 0.8
SILENCE_WITH_NO_POND = 0.7

RANKS_FOR_TWO = Traits(
    hit=1.9,
    hopeless=-2.1,
    haul=3.2,
    holds_two=0.1,
    holds_three=0.9,
    hit_with_two=2.1,
    hit_with_three=2.4,
    run_points=0.4,
    admits=6.7,
    secret_cards=0.3,
    in_pond=-16.7,
    hit_in_pond=-8.1,
    admits_in_pond=2.9,
    miss_admits=9.2,
    miss_held=-0.3,
    miss_threat=-11.5,
    miss_loses_run=0.4,
)
RANKS = Traits(
    hit=4.3,
    sure=-3.9,
    hopeless=-6.1,
    haul=6.5,
    holds_two=-1.1,
    holds_three=1.4,
    hit_with_two=9.3,
    hit_with_three=14.9,
    run_points=4.8,
    admits=2.6,
    secret_cards=0.1,
    in_pond=-8.9,
    hit_in_pond=-14.3,
    admits_in_pond=0.3,
    other_holders=2.3,
    miss_admits=4.5,
    miss_held=-2.1,
    miss_elsewhere=-4.0,
    miss_threat=3.9,
    miss_loses_run=-4.9,
    target_cards=4.3,
    target_distance=-1.3,
)
DIRECT = Traits(
    hit=15.6,
    sure=-0.2,
    hopeless=-3.3,
    haul=10.4,
    holds_two=1.8,
    holds_three=-2.9,
    hit_with_two=2.9,
    hit_with_three=-0.8,
    run_points=0.6,
    admits=-0.6,
    secret_cards=2.3,
    in_pond=1.1,
    hit_in_pond=4.7,
    admits_in_pond=-2.1,
    other_holders=5.5,
    miss_admits=-2.1,
    miss_held=-4.6,
    miss_elsewhere=-5.7,
    miss_threat=-1.3,
    miss_loses_run=-0.6,
    target_cards=5.1,
    target_distance=0.7,
)
ONE_ASK_FOR_TWO = Traits(
    hit=5.0, hopeless=-4.0, haul=2.0, hit_with_two=2.0, hit_with_three=4.0, in_pond=-4.0
)
ONE_ASK = Traits(hit=5.0, hopeless=-4.0, haul=2.0, hit_with_two=2.0, hit_with_three=4.0)
CARDS_FOR_TWO = Traits(
    hit=5.0, sure=3.0, hopeless=-4.0, haul=2.0, hit_with_two=2.0, hit_with_three=4.0
)
CARDS = Traits(hit=5.0, sure=3.0, hopeless=-4.0, haul=2.0, hit_with_two=2.0, hit_with_three=4.0)
PAIRS = Traits(hit=5.0, hopeless=-3.0)
NO_POND = Traits(
    hit=10.0,
    sure=3.0,
    hopeless=-5.0,
    haul=1.5,
    hit_with_two=3.0,
    hit_with_three=10.0,
    hit_points=3.0,
    hit_opens_run=5.0,
    run_points=3.6,
    admits=-3.0,
    secret_cards=-2.5,
    miss_admits=-1.0,
    miss_held=-2.6,
    miss_loses_run=-3.0,
)
