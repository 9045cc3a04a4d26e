template: baike-journal
extends: wiki-journal
infoboxes: [Baidu Baike]

class:
  - when: [{国际刊号: {exists: true}}, {国内刊号: {exists: true}}, {issn: {exists: true}}, {创刊时间: {exists: true}}]
    then: wm:Venue
