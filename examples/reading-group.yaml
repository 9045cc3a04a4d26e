# A wrapper: reads the list on more/reading-group.html.
template: example-reading-group
urls: https://lab.example.org/reading*
records: css:li.paper
class: wm:Paper
id: {from: "css:a::attr(href)", parse: doi}
properties:
  dcterms:title: css:a
  dcterms:creator: css:.authors
  dcterms:issued: xpath:preceding::h2[1]
