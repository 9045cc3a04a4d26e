# Any page of an encyclopedia: its structure, and its infobox as the generic layer. The other wiki-* mappings extend it.
template: wiki-page
raw: true

class: wm:Thing

id:
  all:
    - {from: page.about, parse: wiki}
    - {from: page.languages.about, parse: wiki}
    - {from: page.wikidata, parse: wikidata}

properties:
  rdfs:label: {from: page.name, parse: plain, lang: {from: page.language}}
  wm:qualifier: {from: page.qualifier, lang: {from: page.language}}
  dcterms:abstract: {from: page.lead, parse: plain, lang: {from: page.language}}
  foaf:isPrimaryTopicOf: page.url
  foaf:depiction: ["page.images[field=image|image name|logo|photo|cover|image file|图像|图片|校徽].url", "page.images[0].url"]
  dcterms:subject:
    each: page.categories
    node: wm:Keyword
    id: {from: about, parse: wiki}
    properties:
      rdfs:label: {from: title, parse: plain, lang: {from: $.page.language}}
  wm:pageLinksTo: page.links.about
  wm:disambiguates: page.meanings.about

  wm:pageCites:
    each: page.citations
    when:
      - {template: [cite journal, vcite journal, vcite2 journal, cite conference, cite arxiv, cite doi, cite pmid]}
      - {template: citation, journal: {exists: true}}
    node: wm:Paper
    id:
      all:
        - {from: doi, parse: doi}
        - {from: pmid, parse: pmid}
        - {from: [arxiv, eprint], parse: arxiv}
        - {when: {template: cite doi}, from: "1", parse: doi}
        - {when: {template: cite pmid}, from: "1", parse: pmid}
    properties:
      rdf:type:
        from: template
        map: {cite conference: fabio:ConferencePaper, cite arxiv: fabio:Preprint}
        default: fabio:JournalArticle
      dcterms:title: title
      dcterms:creator: {from: names, parse: people}
      dcterms:issued: [date, year]
      dcterms:isPartOf: [journal, periodical, work, book-title, booktitle, conference]
      bibo:volume: volume
      bibo:issue: [issue, number]
      bibo:pageStart: [pages, page]
      bibo:pageEnd: pages

ignore: [page]
