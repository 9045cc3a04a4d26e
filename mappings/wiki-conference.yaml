# Series of conferences.
template: wiki-conference
extends: wiki-journal
infoboxes: [Infobox academic conference, Infobox conference, Infobox 学术会议, 学术会议信息框]

properties:
  rdf:type: null
  # The ISSN of a conference is often that of a series which many share.
  bibo:issn: null
