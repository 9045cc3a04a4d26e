# A row of DBpedia's tables of scientists, universities and journals, as t2d.py reads it.
template: dbpedia-row
class:
  - {when: {table: Scientist}, then: wm:Author}
  - {when: {table: University}, then: wm:Institution}
  - {else: wm:Venue}
id: {from: URI, parse: wiki}
properties:
  rdfs:label: name
  wm:qualifier: qualifier
  skos:altLabel: {all: [alias, birthName, formerName, abbreviation]}
  wm:birthDate: [birthDate, birthYear]
  wm:deathDate: [deathDate, deathYear]
  wm:foundingDate: [foundingDate, firstPublicationYear]
  wm:birthPlace: {from: birthPlace_label, join: ", "}
  wm:nationality: {all: [nationality_label, citizenship_label]}
  wm:knownFor: knownFor_label
  wm:award: award_label
  wm:field: {all: [field_label, academicDiscipline_label]}
  wm:city: city_label
  wm:countryCode: {from: country_label, parse: any-country, take: first}
  wm:publisherName: {from: publisher_label, take: first}
