# Other people's infoboxes. Only those whose occupation or categories are a scholar's become authors.
template: wiki-person
extends: wiki-scholar
infoboxes: [Infobox person, Infobox biography, Infobox 人物, 人物信息框, 人物资讯框]

class:
  - when:
      - occupation: &scholarly
          matches: 'professor|academics?\b|scholar|researcher|scientist|ologist|physicist|chemist|mathematician|historian|economist|linguist|philosopher|astronomer|\bfaculty\b|教授|[学學][者家]|研究[员員]|院士'
      - 职业: *scholarly
      - page.categories.title: {matches: '(professors|academics|scholars|researchers|scientists|ologists|physicists|chemists|mathematicians|historians|economists|linguists|astronomers|faculty|教授|[学學][者家]|院士)$'}
    then: wm:Author
  - else: wm:Thing
