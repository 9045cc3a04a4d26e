# Scholarly journals.
template: wiki-journal
extends: wiki-page
infoboxes: [Infobox journal, Infobox academic journal, Infobox 期刊, 期刊信息框, 学术期刊信息框, 学术期刊]

class: wm:Venue

properties:
  rdf:type: {value: fabio:Journal}
  bibo:issn:
    all:
      - {from: [issn, 国际刊号, 国际标准刊号, 国际标准连续出版物号], find: '\d{4}-?\d{3}[\dx]'}
      - {from: eissn, find: '\d{4}-?\d{3}[\dx]'}
  skos:altLabel:
    all:
      - {from: [title, 中文名, 中文名称, 刊名], take: first}
      - [abbreviation, 缩写, 简称]
      - [外文名, 外文名称, 英文名, 英文名称]
  wm:publisherName: {from: [publisher.part, 出版商.part, 出版者.part, 出版社.part, 出版单位.part, 主办单位.part], take: first}
  wm:foundingDate:
    - {from: [history, firstdate, founded, 创刊时间, 创刊日期, 创刊, 出版历史], take: first}
    - {from: page.lead, match: '(?:[创創]刊[于於]|\bestablished in )(\d{4}(?:年[\d月日]*)?)'}
    - {from: page.lead, match: '(\d{4}年[\d月日]*)[创創]刊'}
  wm:headName: {from: [editor.part, editors.part, 主编.part, 现任主编.part], take: first}
  wm:frequency: {from: [frequency, 出版周期, 刊期, 周期], take: first, lang: {from: page.language}}
  wm:field:
    each: [discipline.part, 学科.part, 学科领域.part, 领域.part]
    from: .
    parse: keywords
    lang: {from: $.page.language}
  foaf:homepage: {from: [website.url, 网站.url, 官方网站.url], take: first}
