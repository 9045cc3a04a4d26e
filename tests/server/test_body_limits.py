import pytest
import requests

DIRECT = "application/sparql-query"
FORM = "application/x-www-form-urlencoded"


@pytest.mark.parametrize(
    ("route", "media_type", "start", "megabytes", "status"),
    [
        ("sparql", DIRECT, "ASK {} #", 2, 200),
        ("sparql", DIRECT, "ASK {} #", 16, 413),
        ("sparql", FORM, "query=ASK{}%23", 1, 200),
        ("sparql", FORM, "query=ASK{}%23", 2, 413),
        ("reconcile", FORM, "queries={}&note=", 2, 413),
    ],
)
def test_a_form_has_a_lower_limit_than_a_query(base, route, media_type, start, megabytes, status):
    answer = requests.post(
        base + route, start + "x" * (megabytes << 20), headers={"Content-Type": media_type}, timeout=60
    )
    assert answer.status_code == status
