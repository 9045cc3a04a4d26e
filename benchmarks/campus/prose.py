"""Made-up text on ten subjects, in English and Chinese. The first subject is the one that topical crawls look for."""

from random import Random
from typing import NamedTuple

TOPIC = "knowledge graph, 知识图谱"


class Subject(NamedTuple):
    name: str
    terms: list[str]


def _subjects(table: str) -> list[Subject]:
    return [Subject(name, terms.split()) for name, terms in (line.split(":") for line in table.strip().splitlines())]


# The second and third each share a word with the first.
ENGLISH = _subjects("""
knowledge graph: ontology entity triple SPARQL schema alignment reasoning RDF vocabulary provenance
graph theory: vertex colouring matching planar clique conjecture bipartite spanning Ramsey minor
knowledge management: firm employee innovation tacit strategy leadership incentive outsourcing culture team
marine ecology: coral plankton estuary fishery kelp salinity reef larva mangrove trawl
quantum optics: photon cavity laser entanglement interferometer qubit squeezing lattice detector pulse
medieval history: charter abbey manuscript pilgrim guild crusade parish chronicle bishop manor
soil chemistry: nitrogen humus clay phosphate compost erosion acidity mineral leaching root
public health: vaccine cohort clinic obesity screening epidemic nurse smoking mortality hygiene
urban planning: zoning transit housing pedestrian suburb density heritage parking corridor rent
number theory: prime modular elliptic zeta congruence sieve lattice Galois integer residue
""")
CHINESE = _subjects("""
知识图谱: 本体 实体 三元组 对齐 推理 语义网 关系抽取 链接数据 词表 溯源
图论: 顶点 染色 匹配 平面图 猜想 二部图 生成树 连通度 子式 图谱理论
知识管理: 企业 员工 创新 隐性 战略 领导力 激励 外包 文化 团队
海洋生态: 珊瑚 浮游生物 河口 渔业 海藻 盐度 礁石 幼体 红树林 拖网
量子光学: 光子 谐振腔 激光 纠缠 干涉仪 比特 压缩态 晶格 探测器 脉冲
中古史: 敦煌 寺院 写本 朝贡 门阀 墓志 州郡 编年 僧侣 庄园
土壤化学: 氮素 腐殖质 黏土 磷肥 堆肥 侵蚀 酸度 矿物 淋溶 根系
公共卫生: 疫苗 队列 门诊 肥胖 筛查 疫情 护理 吸烟 死亡率 卫生
城市规划: 分区 公交 住房 步行 郊区 密度 遗产 停车 廊道 租金
数论: 素数 模形式 椭圆曲线 同余 筛法 整数 剩余 代数数 丢番图 级数
""")
_COMMON, _COMMON_CHINESE = _subjects(
    ":seminar student report method result project award visit lecture course review meeting workshop funding spring"
    " autumn campus office library committee proposal survey model sample record question approach network design\n"
    ":讲座 学生 报告 方法 结果 项目 获奖 访问 课程 评审 会议 经费 春季 秋季 校园 委员会 调查 模型 样本 问题"
)
_JOINTS = ["and the", "of", "for a", "with", "in the", "explains the", "follows each", "improves our"]
_JOINTS_CHINESE = ["与", "的", "以及", "推动了", "围绕", "有关", "面向"]


class Writer(NamedTuple):
    random: Random
    is_chinese: bool

    def title(self, subject: int | None, *, names_it: bool) -> str:
        words = [self._word(subject, 0.6) for _ in range(4)]
        if names_it and subject is not None:
            words[1] = self.name_of(subject)
        return "".join(words) if self.is_chinese else " ".join(words).capitalize()

    def paragraph(self, subject: int | None, *, names_it: bool) -> str:
        sentences = [self._sentence(subject, names_it and number == 1) for number in range(4)]
        return ("" if self.is_chinese else " ").join(sentences)

    def name_of(self, subject: int) -> str:
        return (CHINESE if self.is_chinese else ENGLISH)[subject].name

    def _sentence(self, subject: int | None, names_it: bool) -> str:
        words = []
        for _ in range(4):
            words += [self._word(subject, 0.4), self.random.choice(_JOINTS_CHINESE if self.is_chinese else _JOINTS)]
        words.append(self.name_of(subject) if names_it and subject is not None else self._word(subject, 0.4))
        return "".join(words) + "。" if self.is_chinese else f"The {' '.join(words)}."

    def _word(self, subject: int | None, share: float) -> str:
        subjects, common = (CHINESE, _COMMON_CHINESE) if self.is_chinese else (ENGLISH, _COMMON)
        is_own = subject is not None and self.random.random() < share
        return self.random.choice((subjects[subject] if is_own else common).terms)
