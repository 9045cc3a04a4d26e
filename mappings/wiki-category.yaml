# A category's own page.
template: wiki-category

class: wm:Keyword

id: {from: page.about, parse: wiki}

properties:
  rdfs:label: {from: page.name, parse: plain, lang: {from: page.language}}
  foaf:isPrimaryTopicOf: page.url
  skos:broader:
    each: page.categories
    node: wm:Keyword
    id: {from: about, parse: wiki}
    properties:
      rdfs:label: {from: title, parse: plain, lang: {from: $.page.language}}

ignore: [page]
