template: baike-institution
extends: wiki-university
infoboxes: [Baidu Baike]

class:
  - when:
      - {校训: {exists: true}}
      - {办学性质: {exists: true}}
      - {院校代码: {exists: true}}
      - {page.name: {matches: '.(大学|学院|研究院|研究所|研究中心|实验室|学会)$'}, 作者: {exists: false}, 导演: {exists: false}}
    then: wm:Institution
