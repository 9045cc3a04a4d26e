"""A random sample of a built project's extracted methods and datasets, for reading.

python benchmarks/extraction/sample.py PROJECT [--size N] [--seed N] [--extractor NAME]
"""

import argparse
import random

import wenmai

EXTRACTIONS = """SELECT ?relation ?name ?by ?sentence {
    VALUES ?relation { wm:proposes wm:improves wm:applies cito:usesDataFrom }
    ?node rdf:predicate ?relation ; rdf:object [ rdfs:label ?name ] ; wm:extractor ?by ; wm:sentence ?sentence
} ORDER BY ?node"""

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project")
    parser.add_argument("--size", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--extractor")
    asked = parser.parse_args()
    rows = [row for row in wenmai.open(asked.project).query(EXTRACTIONS) if asked.extractor in (None, str(row[2]))]
    print(f"{len(rows):,} statements")
    sample = random.Random(asked.seed).sample(rows, min(asked.size, len(rows)))
    for number, (relation, name, by, sentence) in enumerate(sample, 1):
        print(f"{number}. {relation.replace('#', '/').rpartition('/')[2]} [{name}] ({by}) {sentence}")
