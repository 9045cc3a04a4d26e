# A page that describes no scholarly work. The reader finds its title, main text and summary.
template: web-page

class: wm:WebPage
id: {from: url, scheme: url}

properties:
  dcterms:title: {from: title, parse: plain}
  dcterms:abstract: {from: summary, parse: plain}
  wm:mainText: text
  wm:url: url
  dcterms:language: {from: language, parse: language}
  wm:mentions: {link: identifiers, parse: any-identifier}
