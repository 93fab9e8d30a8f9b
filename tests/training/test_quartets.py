from games.bots.quartets import styles
from games.bots.quartets.appraisal import Traits
from training import quartets


def test_every_style_has_a_course():
    assert {path.stem for path in styles.FOLDER.iterdir()} == set(quartets.COURSES)


def test_from_nothing_it_learns_that_hits_are_good_and_repeats_itself(monkeypatch):
    monkeypatch.setattr(quartets, "BATCH", 12)
    course = quartets.COURSES["direct"]._replace(held=["target_cards"])
    [weights], [again] = (quartets.fit(course, Traits(target_cards=1), 12, 1) for _ in range(2))
    assert weights == again
    assert weights.target_cards == 1
    sure_hit = Traits(hit=1, sure=1, haul=1, hit_with_two=1, holds_two=1)
    sure_miss = Traits(hopeless=1, miss_held=2, holds_two=1, miss_elsewhere=1)
    assert (
        sum(w * (hit - miss) for w, hit, miss in zip(weights, sure_hit, sure_miss, strict=True)) > 0
    )
