<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="zh">
  <siteinfo><base>https://zh.wiki.example.org/wiki/首页</base></siteinfo>
  <page><title>清华大学</title><revision><text>{{大学信息框
| 创办时间 = 1911年
| 校训 = 自强不息，厚德载物
| 城市 = 北京
| 网站 = https://www.tsinghua.edu.cn
}}
'''清华大学'''是位于北京的一所公立大学。本页为演示而写。</text></revision></page>
</mediawiki>
