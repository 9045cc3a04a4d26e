from wenmai.publishing.outlining import RELATIONS
from wenmai.vocabulary import PREFIXES

LINKS = """SELECT one.path, other.path FROM links
    JOIN things AS one ON one.id = work JOIN things AS other ON other.id = thing WHERE relation = ?"""


def test_the_outline_has_the_links_of_the_graph(example_project):
    snapshot = example_project.snapshot()
    total = 0
    for path, relation in (RELATIONS | {"wm:authorship/wm:affiliation": "institution"}).items():
        query = f"SELECT ?work ?thing {{ ?work {path} ?thing . ?thing rdfs:label [] }}"
        stated = {
            tuple(term.value.removeprefix(snapshot.base) for term in row)
            for row in snapshot.store.query(query, prefixes=PREFIXES)
        }
        assert set(snapshot.outline.rows(LINKS, relation)) == stated, relation
        total += len(stated)
    assert total > 300


def test_a_paper_weighs_as_much_as_it_is_cited(example_project):
    snapshot = example_project.snapshot()
    (top,) = snapshot.outline.heaviest("paper", 1)
    query = "SELECT (COUNT(*) AS ?n) { [] cito:cites ?paper . ?paper a wm:Paper } GROUP BY ?paper ORDER BY DESC(?n)"
    assert top.weight == int(next(snapshot.store.query(query, prefixes=PREFIXES))[0].value)
    assert snapshot.outline.by_id([top.id]) == {top.id: top}
    assert snapshot.outline.by_path([top.path, "id/paper/none"]) == {top.path: top}
