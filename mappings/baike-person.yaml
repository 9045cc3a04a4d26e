# Baike's boxes have no names, so their fields and the page's tags give the class.
template: baike-person
extends: wiki-scholar
infoboxes: [Baidu Baike]

class:
  - when:
      - {page.categories.title: {matches: '^(行业)?人物$'}}
      - {出生日期: {exists: true}}
      - {毕业院校: {exists: true}}
      - {职业: {exists: true}}
      - {page.qualifier: {matches: '(教授|讲师|教师|研究员|院士|学者|学家|导师|[校院所]长|主任|医师|工程师)$'}}
    then: wm:Author
