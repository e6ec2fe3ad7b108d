import pytest


@pytest.mark.rule("training.days", "money.training")
@pytest.mark.parametrize(
    ("query", "days", "cost"),
    [
        ("skill=45&difficulty=medium&method=instruction", 5, "10.00"),
        ("skill=45&difficulty=easy&method=instruction&cult=true", 2.5, "2.50"),
        ("skill=76&difficulty=hard&method=practice&cult=true", 32, "128.00"),
        ("skill=0&difficulty=medium&method=research", 4, "0.00"),
    ],
)
def test_the_training_calculator(client, query, days, cost):
    answer = client.get(f"/rules/calc/training/?{query}", headers={"Accept": "application/json"}).json()
    assert (answer["days"], answer["cost"]) == (days, cost)
