import pytest


def ask(client, query):
    return client.get(f"/rules/calc/magic-price/?{query}", headers={"Accept": "application/json"})


@pytest.mark.rule("money.spirit-magic", "money.divine-magic", "money.standing")
@pytest.mark.parametrize(
    ("query", "cost", "power"),
    [
        ("kind=spirit&service=learn&points=3", "400.00", 0),
        ("kind=spirit&service=cast&points=1&standing=initiate", "0.50", 0),
        ("kind=divine&service=learn&points=2&standing=stranger", "64.00", 2),
        ("kind=divine&service=learn&points=2&standing=priest", "0.00", 2),
        ("kind=divine&service=learn&points=1&ritual=true", "100.00", 1),
        ("kind=divine&service=cast&points=3", "300.00", 0),
        ("kind=divine&service=cast&points=3&use=semi-reusable", "2200.00", 0),
    ],
)
def test_magic_price(client, query, cost, power):
    assert ask(client, query).json() == {"cost": cost, "pow": power}


def test_each_bad_value_is_named(client):
    response = ask(client, "kind=sorcery&points=0")
    assert (response.status_code, set(response.json()["errors"])) == (400, {"kind", "service", "points"})
