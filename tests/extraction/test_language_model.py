"""What becomes of a language model's answers. The server is a mock on loopback."""

import json
import threading

from extraction.papers import paper, statements

from harvesting.commands import set_setting
from mock_llm import mock_llm, switch_on
from support import wenmai_cli

SENTENCE = "We apply wiggle matching to date oak beams."
OAK = paper("oak", SENTENCE)


def item(name, relation="applies", evidence=SENTENCE):
    return {"name": name, "evidence": evidence, "relation": relation}


def answering(*items):
    return mock_llm(lambda text: {"items": list(items)})


def test_an_item_is_published_only_if_its_evidence_is_in_the_text_and_names_it(graph):
    invented = item("oak", evidence="We apply oak to everything.")
    with answering(item("wiggle matching"), invented, item("BERT"), item("date", evidence="date")) as server:
        switch_on(graph.project, server)
        graph.add("a.json", [OAK])
        graph.project.build(full=True)
        assert len(server.texts) == 1
    assert statements(graph) == [("oak", "applies", "wiggle matching")]
    assert graph.rows('SELECT ?s { [] wm:extractor "llm" ; wm:sentence ?s }') == [(SENTENCE,)]

    graph.project.build(full=True)
    assert statements(graph) == [("oak", "applies", "wiggle matching")]
    set_setting(graph.project, "extraction", "use_llm = false")
    graph.project.build()
    assert statements(graph) == []


def test_an_item_that_breaks_a_shape_is_dropped(graph):
    (shapes := graph.project.path / "shapes").mkdir()
    (shapes / "short.ttl").write_text(
        """@prefix sh: <http://www.w3.org/ns/shacl#> .
        <urn:short> a sh:NodeShape ; sh:targetClass <https://w3id.org/wenmai/ontology#Method> ;
            sh:property [ sh:path <http://www.w3.org/2000/01/rdf-schema#label> ; sh:maxLength 8 ] ."""
    )
    with answering(item("wiggle matching"), item("sawing", evidence="We use sawing.")) as server:
        switch_on(graph.project, server)
        graph.add("a.json", [paper("oak", f"{SENTENCE} We use sawing.")])
    assert statements(graph) == [("oak", "applies", "sawing")]


def test_doubtful_items_wait_for_a_curator(graph):
    drug = "We used emicizumab to treat patients with the disease."
    with answering(item("wiggle matching", "proposes"), item("emicizumab", evidence=drug)) as server:
        switch_on(graph.project, server)
        graph.add("a.json", [OAK, paper("drug", drug)])
    assert statements(graph) == []
    queue = json.loads(wenmai_cli("-C", graph.project.path, "proposals", "--json").stdout)
    numbers = {entry["summary"].split()[-1]: entry["number"] for entry in queue}
    assert numbers.keys() == {"matching", "emicizumab"}
    wenmai_cli("-C", graph.project.path, "reject", numbers["emicizumab"], "--no-build")
    assert wenmai_cli("-C", graph.project.path, "accept", numbers["matching"]).returncode == 0
    assert statements(graph) == [("oak", "proposes", "wiggle matching")]


def test_a_build_keeps_to_its_budget_and_the_next_goes_on(graph):
    with answering(item("wiggle matching")) as server:
        switch_on(graph.project, server, "max_calls = 2")
        graph.add("a.json", [paper(key, SENTENCE) for key in "abc"])
        assert len(server.texts) == len(statements(graph)) == 2
        graph.project.build()
        assert len(server.texts) == len(statements(graph)) == 3


def test_a_text_on_which_the_model_rambles_does_not_hold_up_the_others(graph):
    built = threading.Event()

    def answer(text):
        if text == server.texts[0]:
            built.wait(60)
        return {"items": [item("wiggle matching")]}

    with mock_llm(answer) as server:
        switch_on(graph.project, server, "timeout_seconds = 2")
        graph.add("a.json", [paper(key, SENTENCE) for key in "ab"])
        built.set()
    assert len(statements(graph)) == 1


def test_neither_nonsense_nor_an_outage_fails_a_build(graph):
    with mock_llm(lambda text: '{"items": [{"name": "cut o') as server:
        switch_on(graph.project, server)
        graph.add("a.json", [OAK])
    graph.add("b.json", [paper("bert", "We use BERT.")], build=False)
    done = wenmai_cli("-C", graph.project.path, "build")
    assert done.returncode == 0 and "going on without the language model" in done.stderr
    assert statements(graph) == [("bert", "applies", "BERT")]
