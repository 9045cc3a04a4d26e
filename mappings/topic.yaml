# A topic of the project's own tree.
template: topic

class: wm:Topic
id: {from: id, parse: own-identifier}

properties:
  rdfs:label: {from: label, parse: plain}
  skos:prefLabel: {from: label, parse: plain}
  skos:altLabel: {from: words, parse: plain}
  skos:broader: {link: parent, parse: own-identifier}
