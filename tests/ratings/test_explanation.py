from games.tables import cleanup
from tests.guide.helpers import words_of


def test_the_worked_examples_come_out_right(client, db):
    words = words_of(client.get("/ratings/").text)
    assert "Ann 5 40 × (1 − 0.50) = +20 1520" in words
    assert "Ben 4 40 × (½ − 0.50) = 0 1500" in words
    assert "Dev 0 40 × (0 − 0.50) = −20 1480" in words
    assert "average 1450. They beat Ben, Dev and Finn, who average 1550" in words
    assert "Cleo 1400 20 × (1 − 0.36) = +13 1413" in words
    assert "Finn 1500 40 × (0 − 0.64) = −26 1474" in words


def test_the_numbers_that_it_spells_out_are_the_real_ones(client, db):
    assert "expires a week after its last move" in client.get("/ratings/").text
    assert cleanup.IDLE_LIMIT.days == 7
