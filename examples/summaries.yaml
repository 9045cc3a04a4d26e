# Reads data/summaries.csv. Each summary says that it is one, since it is published as the paper's abstract.
template: example-summaries
key: paper
class: wm:Paper
id: {from: paper, parse: identifier}
properties:
  dcterms:abstract: "Summary written for this demo: {summary}"
