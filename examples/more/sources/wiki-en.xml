<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="en">
  <siteinfo><base>https://en.wiki.example.org/wiki/Main_Page</base></siteinfo>
  <page><title>Tsinghua University</title><revision><text>{{Infobox university
| name = Tsinghua University
| established = 1911
| city = Beijing
| country = China
| website = {{URL|https://www.tsinghua.edu.cn}}
}}
'''Tsinghua University''' is a public university in Beijing. This page was written for the demo.
[[Category:Universities in Beijing]]</text></revision></page>
  <page><title>George A. Miller</title><revision><text>{{Infobox scientist
| name = George A. Miller
| birth_date = {{birth date|1920|2|3}}
| death_date = {{death date|2012|7|22}}
| fields = Psychology
| known_for = WordNet
}}
'''George A. Miller''' was a psychologist who began WordNet, and described it in the [[Communications of the ACM]]. This page was written for the demo.
== Works ==
* {{cite journal |last=Miller |first=George A. |title=WordNet: A Lexical Database for English |journal=Communications of the ACM |year=1995 |doi=10.1145/219717.219748}}</text></revision></page>
  <page><title>Communications of the ACM</title><revision><text>{{Infobox journal
| title = Communications of the ACM
| discipline = Computer science
| publisher = Association for Computing Machinery
| frequency = Monthly
| history = 1958–present
| ISSN = 0001-0782
}}
'''Communications of the ACM''' is a monthly journal of computing. This page was written for the demo.</text></revision></page>
</mediawiki>
