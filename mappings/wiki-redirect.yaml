# A redirect is another name of its target, unless it leads to a section or is tagged as a related subject.
template: wiki-redirect

class: wm:Thing

id:
  all:
    - {from: page.about, parse: wiki}
    - when: &same
        page.redirect.section: {exists: false}
        page.redirect.tags:
          not:
            matches: '^r(edirect)? (from (related|subtopic|member|person|spouse|relative|work|book|merge|sub)|to (related|list|section|anchor|subtopic|article without)|with possibilities)'
      from: page.redirect.about
      parse: wiki

properties:
  rdfs:label: {when: *same, then: {from: page.redirect.name, parse: plain}, else: {from: page.name, parse: plain}}
  skos:altLabel: {when: *same, from: page.name, parse: plain}
  wm:redirectsTo: {when: *same, then: [], else: page.redirect.about}

ignore: [page]
