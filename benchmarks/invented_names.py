"""Endless supplies of invented words, names and valid identifiers. Each is a function of a number."""

from functools import lru_cache
from random import Random


def listed(text: str) -> list[str]:
    return text.split()


_SYLLABLES = [
    onset + rhyme
    for rhyme in listed("a er i on e al o in u an or is el ar en ol")
    for onset in listed("m t r l s c d p n b v g f h k st tr br pl gr")
]
_ENDINGS = ["", "ic", "s", "ine", "al", "ation", "ed", "ity", "ing", "osis", "ive"]
# The commonest words are real, so that stemming and extraction meet English.
_COMMON_WORDS = listed(
    """patients study treatment results analysis data model effect method risk clinical therapy cells system evidence
    review trial group levels outcomes performance quality response network disease control approach factors
    development women learning function design management activity years changes evaluation assessment structure
    research increased associated significant compared higher different randomized chronic novel early large human
    social potential effective primary specific stress water energy growth protein tissue health care pain age dose
    time rate sample process test measure survey species climate soil policy image graph language detection prediction
    estimation safety efficacy cohort children adults exposure expression mechanism impact role evolution distribution
    comparison framework"""
)
_SURNAMES = listed(
    """Lee Smith Kim Müller García Brown Johnson Martin Sato Park Rossi Singh Silva Nguyen Jones Miller Kumar Suzuki
    Taylor López Schmidt Andersson Wilson Ivanov Cohen Novák Dubois Jansen Kowalski Yılmaz"""
)
_GIVEN_NAMES = listed(
    """Michael David Peter Maria John Anna Thomas Robert Laura James Daniel Sarah Paul Elena Andrea Mark Julia José
    Hiroshi Susan Ahmed Karen Marco Priya Stefan Claire Olga Carlos Emma Yuki"""
)
_CHINESE_SURNAMES = listed(
    """Wang Zhang Li Liu Chen Yang Huang Zhao Wu Zhou Xu Sun Ma Zhu Hu Guo He Lin Gao Luo Zheng Liang Xie Song Tang
    Han Feng Deng Cao Peng Zeng Xiao Tian Dong Pan Yuan Cai Jiang Yu Du Ye Cheng Wei Su Lu Ding Ren Shen"""
)
_CHINESE_SYLLABLES = listed(
    """wei jing li yan jun hui lei min tao ying hong ming xin yu jie qing hua ping yong fang xiao jian lin bo chao dan
    fei gang hai juan kai long mei na peng qiang rui shan ting wen xue yang zhi zhen cheng dong feng guo"""
)
_CROCKFORD = "0123456789abcdefghjkmnpqrstvwxyz"


def rank(random: Random, head: float, tail: float) -> int:
    """A Zipf-like rank with no upper bound, so that n draws hold about n**tail different ones (Heaps' law).

    `head` is roughly how many ranks share the top of the distribution.
    """
    return int(head * ((1 - random.random()) ** (tail / (tail - 1)) - 1))


def _syllables(number: int) -> str:
    number, first = divmod(number, len(_SYLLABLES))
    text = _SYLLABLES[first]
    while True:
        number, digit = divmod(number, len(_SYLLABLES))
        # Shifted by the first syllable, or neighbouring ranks would all end alike.
        text += _SYLLABLES[(digit + 37 * first) % len(_SYLLABLES)]
        if not number:
            return text


@lru_cache(2**18)
def word(number: int) -> str:
    if number < len(_COMMON_WORDS):
        return _COMMON_WORDS[number]
    return _syllables(number) + _ENDINGS[number % len(_ENDINGS)]


def proper_noun(number: int) -> str:
    return _syllables(number).capitalize()


def personal_name(random: Random) -> tuple[str, str]:
    """Given name and surname. The Chinese ones come from a closed set, and so give most of the namesakes."""
    if random.random() < 0.1:
        given = "".join(random.choices(_CHINESE_SYLLABLES, k=1 if random.random() < 0.3 else 2))
        return given.capitalize(), _CHINESE_SURNAMES[int(len(_CHINESE_SURNAMES) * random.random() ** 1.6)]
    first = rank(random, 250, 0.58)
    last = rank(random, 40, 0.5) if random.random() < 0.08 else rank(random, 9000, 0.6)
    given = _GIVEN_NAMES[first] if first < len(_GIVEN_NAMES) else proper_noun(3 * first)
    if random.random() < 0.25:
        given += f" {random.choice('ABCDEFGHJKLMPRSTW')}."
    return given, _SURNAMES[last] if last < len(_SURNAMES) else proper_noun(3 * last + 1)


def orcid(number: int) -> str:
    digits, total = f"{10**8 + number:015}", 0
    for digit in digits:
        total = (total + int(digit)) * 2
    digits += "0123456789X"[(12 - total % 11) % 11]
    return "https://orcid.org/" + "-".join(digits[start : start + 4] for start in range(0, 16, 4))


def ror(number: int) -> str:
    number = (number + 1) * 7919 % 32**6
    body = "".join(_CROCKFORD[number >> shift & 31] for shift in range(25, -1, -5))
    return f"https://ror.org/0{body}{98 - number * 100 % 97:02}"


def issn(number: int) -> str:
    digits = str(10**6 + number % (9 * 10**6))
    check = "0123456789X"[-sum(int(digit) * (8 - place) for place, digit in enumerate(digits)) % 11]
    return f"{digits[:4]}-{digits[4:]}{check}"
