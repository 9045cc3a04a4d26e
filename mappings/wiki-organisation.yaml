# Societies, institutes and other organisations.
template: wiki-organisation
extends: wiki-page
infoboxes:
  - Infobox organization
  - Infobox organisation
  - Infobox non-profit
  - Infobox institute
  - Infobox research institute
  - Infobox laboratory
  - Infobox 组织
  - 组织信息框
  - 组织资讯框
  - 研究机构信息框

class: wm:Institution

properties:
  skos:altLabel:
    all:
      - {from: [name.part, 名称.part, 中文名.part, 校名.part], take: first}
      - {from: [native_name.part, 原文名称.part, 原名.part]}
      - {from: [englishname, english_name, 外文名, 英文名, 英文名称, 英文校名]}
      - latin_name
      - {from: [former_names.part, former_name.part, 曾用名.part]}
      - {from: [other_name.part, other_names.part, 别名.part, 别称.part]}
      - {from: page.lead, find: '^[^。]{0,120}?(?:又名|又[称稱]|原名|[旧舊][称稱])[为為:：]?[“「]?([^，。；（）(),“”「」]{2,30})', split: 、}
      - {from: page.lead, match: '^[^。]{0,60}?[（(]英[语語文][:：] ?([^，,；;（）()]{4,100})'}
      - {from: page.lead, match: '^[^.]{0,160}?\b(?:also known as|formerly called|formerly known as) (?:the )?([^.,;()]{4,80}?)(?:[,;)]| is | was )'}
  wm:acronym:
    - {from: [abbreviation.part, abbr.part, 简称.part, 缩写.part], split: [",", ·]}
    - {from: page.lead, find: '^[^。]{0,120}?[简簡][称稱][为為:：]?[“「]?([^，。；（）(),“”「」]{2,20})', split: 、}
    - {from: page.bold, match: '^(?-i:[A-Z]{2,10})$', take: first}
  wm:foundingDate:
    - from: [established, formation, founded, founded_date, foundation, 创办时间, 建校时间, 成立时间, 创建时间, 建立时间, 创立时间, 创立, 成立]
      take: first
    - {from: page.lead, match: '^[^。]*(?:。[^。]*)??(?<!前身)(?:始建|[创創][建办辦立]|成立|建校|建立)[于於](\d{3,4}年[\d月日]*)'}
    - {from: page.lead, match: '(?:^|\. )(?:it was |the \w+ was )?(?:founded|established) (?:in|on) ((?:\d+ )?(?:[a-z]+ )?(?:\d+, )?\d{4})'}
  wm:city: {from: [city, location_city, 城市, 所在城市], split: ",", take: first}
  wm:countryCode:
    - {from: [country.part, location_country.part, 国家.part, 所在国家.part, 所属国家.part], take: first}
    - {from: ["location.part[-1]", "headquarters.part[-1]"], parse: any-country, take: last}
    - {from: [location.part, 校址.part, 地址.part, 位置.part, 总部.part], match: '^(中华人民共和国|中華人民共和國|中国|中國|美国|美國|英国|英國|日本)', take: first}
  foaf:homepage: {from: [website.url, homepage.url, url.url, 网站.url, 官方网站.url, 官网.url, 学校官网.url, 网址.url], take: first}
  wm:motto: {from: [motto, 校训, 格言], take: first}
  wm:headName:
    from: [president.part, rector.part, head.part, director.part, leader_name.part, 校长.part, 现任校长.part, 院长.part, 所长.part]
    match: '^(?:(?:professor|prof|dr|sir)\.? )*(.+)'
    take: first
  wm:staffCount: {from: [staff, administrative_staff, num_staff, employees, 职工人数, 员工人数], take: first}
  wm:field: {each: [fields.part, field.part, research_field.part, 研究领域.part], from: ., parse: keywords, lang: {from: $.page.language}}
  org:subOrganizationOf:
    each: ["parent.part[0]", "parent_organization.part[0]", "parent_organisation.part[0]", "上级机构.part[0]"]
    node: wm:Institution
    id: {from: about, parse: wiki}
    properties:
      rdfs:label: [title, .]
