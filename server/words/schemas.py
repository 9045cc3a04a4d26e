"""Words of the pages of the ontology and the shapes."""

WORDS = {
    "about_ontology": (
        "The classes and properties of this graph. A standard term is used wherever one fits, and stated outright, so "
        "no query needs inference.",
        "本图谱的类与属性。凡有合适的标准术语即予沿用，并直接写入图谱，因此查询无需推理。",
    ),
    "about_namespace": (
        "That address does not redirect here yet, so pages and documents link to this copy.",
        "该地址尚未重定向至此，因此各页面与文档均链接到此副本。",
    ),
    "about_shapes": (
        "The SHACL shapes that records are checked against before they are published.",
        "记录发布前须通过这些 SHACL 形状的校验。",
    ),
    "terms_diagram": ("The main classes, and the properties between them", "主要的类及其间的属性"),
    "terms_classes": ("Classes", "类"),
    "terms_properties": ("Properties", "属性"),
    "terms_reused": ("Terms of other vocabularies", "沿用的其他词表术语"),
    "term_subclass_of": ("Subclass of", "父类"),
    "term_subproperty_of": ("Subproperty of", "父属性"),
    "term_has": ("Properties", "属性"),
    "term_domain": ("Used on", "用于"),
    "term_range": ("Value", "取值"),
    "term_inverse": ("Inverse", "逆属性"),
    "term_traits": ("It is", "特性"),
    "trait_Functional": ("single-valued", "单值"),
    "trait_InverseFunctional": ("inverse-functional", "反函数"),
    "trait_Symmetric": ("symmetric", "对称"),
    "trait_Irreflexive": ("irreflexive", "非自反"),
    "trait_Transitive": ("transitive", "传递"),
}
