# Universities, colleges and their schools.
template: wiki-university
extends: wiki-organisation
infoboxes:
  - Infobox university
  - Infobox college
  - Infobox residential college
  - Infobox Oxford college
  - Infobox Cambridge college
  - Infobox law school
  - Infobox medical college
  - Infobox business school
  - Infobox 大学
  - Infobox China university
  - 大学信息框
  - 大学资讯框
  - 大学
  - 大专院校
  - 中国高校

properties:
  wm:studentCount: {from: [students, enrollment, 学生人数, 在校生, 在校学生], take: first}
  wm:facultyCount: {from: [faculty, academic_staff, 教师人数, 专任教师, 教师], take: first}
