# Scientists and academics. A list of fields names synonyms: the first that has a value counts.
template: wiki-scholar
extends: wiki-page
infoboxes:
  - Infobox scientist
  - Infobox academic
  - Infobox scholar
  - Infobox philosopher
  - Infobox economist
  - Infobox engineer
  - Infobox mathematician
  - Infobox medical person
  - Infobox 科学家
  - 科学家信息框
  - 科学家资讯框
  - 科学家
  - 学者信息框
  - 哲学家信息框
  - 经济学家信息框

class: wm:Author

properties:
  rdfs:label: null
  owl:sameAs: {from: [orcid, page.authority.orcid], parse: orcid}
  foaf:name: [page.name, name, 姓名, 中文名]
  skos:altLabel:
    all:
      - {from: [native_name, 原文名, 外文名, 英文名], split: [;, 、]}
      - {from: [birth_name, 本名, 原名], take: first}
      - {from: [other_names.part, alias.part, 别名.part]}
      - {from: page.lead, find: '^[^。]{0,80}?(?:又名|原名|本名|曾用名)[:：]?([^，。；（）(),]{2,20})', split: 、}
  wm:birthDate:
    - {from: [birth_date, date_of_birth, born, 出生日期, 生于, 出生时间, 出生年月, 出生, 生日], take: first}
    - {from: page.lead, match: '^[^.(]{1,60}\([^()]{0,120}?\bborn ([^();]*\d{4})'}
    - {from: page.lead, match: '^[^.(]{1,60}\((?:[^()]{0,120}; )?((?:\d+ )?(?:[a-z]+ )?(?:\d+, )?\d{4}) ?[–—-][^()]*\) was\b'}
    - {from: page.lead, match: '^[^。，(（]{1,12}[(（](\d{4}[\d.年月日]*) ?[－—–~～-]'}
    - {from: page.lead, match: '^[^。]{0,60}?(\d{4}年[\d月日]*)出?生'}
    - {from: page.lead, match: '^[^。]{0,60}?生[于於](\d{4}年[\d月日]*)'}
  wm:deathDate:
    - {from: [death_date, date_of_death, died, 逝世日期, 卒于, 逝世时间, 去世日期, 去世时间, 死亡日期, 逝世], take: first}
    - {from: page.lead, match: '^[^.(]{1,60}\([^()]{0,120}\d{4} ?[–—-] ?((?:\d+ )?(?:[a-z]+ )?(?:\d+, )?\d{4})\) was\b'}
    - {from: page.lead, match: '^[^。，(（]{1,12}[(（]\d{4}[\d.年月日]* ?[－—–~～-]+ ?(\d{4}[\d.年月日]*)'}
  wm:birthPlace:
    - {from: [birth_place, place_of_birth, 出生地, 出生地点], join: ", ", lang: {from: page.language}}
    - {from: page.lead, match: '^[^。]{0,60}?生[于於]([^\d，。；]{2,20})[，。]', lang: zh}
  wm:deathPlace: {from: [death_place, place_of_death, 逝世地, 逝世地点], join: ", ", lang: {from: page.language}}
  wm:nationality: {from: [nationality.part, citizenship.part, 国籍.part], lang: {from: page.language}}
  wm:occupation: {from: [occupation.part, profession.part, 职业.part, 职称.part, 职务.part], lang: {from: page.language}}
  wm:award: {from: [awards.part, prizes.part, 奖项.part, 获奖.part, 所获奖项.part, 荣誉.part], lang: {from: page.language}}
  wm:knownFor:
    from: [known_for.part, notable_ideas.part, 知名于.part, 著名成就.part, 主要成就.part, 成就.part]
    lang: {from: page.language}
  wm:field:
    each: [fields.part, field.part, discipline.part, main_interests.part, 研究领域.part, 研究方向.part, 领域.part]
    from: .
    match: '^(.+?)等?$'
    parse: keywords
    lang: {from: $.page.language}
  foaf:homepage: {from: [website.url, homepage.url, 网站.url, 个人网站.url, 个人主页.url], take: first}

  wm:almaMater:
    each: [alma_mater, education, 母校, 毕业院校, 毕业, 毕业学校, 教育背景]
    # A line starts with an institution. What follows it may be another one, or a city or a degree.
    then: &institutions
      all:
        - each: "part[0]"
          when: {"#text": {not: {matches: '^([bm]\.?(a|s|sc|eng|phil)|(ph|m|j|sc)\.?d|d\.?(phil|sc))\.?$|^(bachelor|master|doctor)|^\d|[博硕碩学學]士$'}}}
          then: &institution
            node: wm:Institution
            id: {from: about, parse: wiki}
            properties:
              rdfs:label: [title, {from: ., match: '^(.+?(?:大学|大學))'}, .]
        - each: part
          when: {"#text": {matches: 'universi|college|institut|[eé]cole|school|academy|laborator|[大学學][学學院]|研究[所院]'}}
          then: *institution
  org:memberOf:
    - each: [workplaces, work_institutions, work_institution, institutions, institution, 机构, 工作单位, 任职院校, 就职院校, 任职机构]
      then: *institutions
    - {from: page.qualifier, match: '^(.{2,16}?(?:大学|学院|研究院|研究所|医院))'}
    - {from: page.lead, match: '(?:现任|现为|任职于|任教于)([^，。、；]{2,14}?(?:大学|学院|研究院|研究所|医院))'}
  wm:doctoralAdvisor:
    each: [doctoral_advisor.part, doctoral_advisors.part, 博士导师.part, 导师.part]
    then: &person
      node: wm:Author
      id: {from: about, parse: wiki}
      properties:
        foaf:name: [{from: title, match: '^[^(（]+$'}, .]
  wm:doctoralStudent:
    each: [doctoral_students.part, 博士生.part, 博士学生.part]
    then: *person
