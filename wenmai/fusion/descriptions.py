"""Describing each entity as soon as its last record has been read, so that few are in memory at once."""

from collections import Counter
from collections.abc import Iterator, Mapping

from wenmai import terms
from wenmai.alignment.entities import Alignment, Entity
from wenmai.alignment.mentions import Mention, qualified
from wenmai.claims import IDENTIFIER_PROPERTIES, Claims, Node, Problem, identity_property, stand_in_label
from wenmai.fusion.choice import Account, Values, fuse, overridden
from wenmai.model import Model
from wenmai.values.identifiers import external_iri, scheme_of, semopenalex_iri, upper_case_doi, value_of
from wenmai.vocabulary import KEYWORD, STANDARD_TYPES, WORKS, name_property, nt

# These come from the chosen author list alone.
_FROM_CHOSEN_LIST = frozenset({"wm:authorship", "dcterms:creator", "wm:authorsTruncated"})
# Comparing with every earlier account would cost the square for an entity that has many.
_RECENT_ACCOUNTS = 8


class Describer:
    def __init__(self, alignment: Alignment, record_paths: Mapping[int, str], model: Model, base: str) -> None:
        self._alignment = alignment
        self._record_paths = record_paths
        self._model = model
        self._base = base
        self._iris = {entity: f"<{base}{entity.paths[0]}>" for entity in alignment.entities}
        self._awaited: Counter[Entity | None] = Counter()
        for record in record_paths:
            self._awaited.update(map(alignment.entity_of.__getitem__, alignment.mentions.of_record[record]))
        self._found: dict[Entity | None, Values] = {}
        for prop, link in alignment.clusters.relations:
            subject, target = alignment.entity_of[link.one], alignment.entity_of[link.other]
            if target and target is not subject:
                self._found.setdefault(subject, {}).setdefault(prop, []).append(self._iris[target])
        for stated in alignment.statements:
            end = f"<{stated.target}>" if isinstance(stated.target, str) else self.iri(stated.target)
            self._found.setdefault(alignment.entity_of[stated.work], {}).setdefault(stated.find.relation, []).append(
                end
            )
        self._accounts: dict[Entity, list[Account]] = {}
        self._plain: dict[int, Account] = {}
        self.problems: list[tuple[int, Problem]] = []
        """With their record's number."""

    def iri(self, mention: int) -> str:
        entity = self._alignment.entity_of[mention]
        assert entity is not None
        return self._iris[entity]

    def read(self, record: int, source: str, claims: Claims) -> Iterator[tuple[str, Entity, Values]]:
        """The entities that this record completes, with their IRIs."""
        numbers = self._alignment.mentions.of_record[record]
        for number, node in zip(numbers, claims.nodes, strict=True):
            if (entity := self._alignment.entity_of[number]) is None:
                continue
            # A keyword says the same on each of its thousand papers, and has nothing to resolve.
            if (plain := self._plain.get(number)) and plain.values == node.values:
                plain.votes += 1
            else:
                self._count(
                    Account(self._resolved(node, entity, record, source), number in entity.leads), entity, number
                )
            self._awaited[entity] -= 1
            if not self._awaited[entity]:
                yield self._iris[entity], entity, self._described(entity, self._accounts.pop(entity))

    def _count(self, account: Account, entity: Entity, mention: int) -> None:
        accounts = self._accounts.setdefault(entity, [])
        for earlier in accounts[-_RECENT_ACCOUNTS:]:
            if earlier.values == account.values and earlier.leads == account.leads:
                earlier.votes += 1
                return
        accounts.append(account)
        if self._alignment.mentions.all[mention].is_shared:
            self._plain[mention] = account

    def read_out(self) -> Iterator[tuple[str, Entity, Values]]:
        """The entities that no record has a node for."""
        for entity in self._alignment.entities:
            if entity not in self._awaited:
                said = (self._alignment.mentions.all[member] for member in entity.members)
                accounts = [_account_of(mention) for mention in said if mention.name]
                yield self._iris[entity], entity, self._described(entity, accounts)

    def _resolved(self, node: Node, entity: Entity, record: int, source: str) -> Values:
        """The node's values, with entities' IRIs in place of nodes and links."""
        numbers = self._alignment.mentions.of_record[record]
        resolved: Values = {}
        for prop, values in node.values.items():
            if prop in _FROM_CHOSEN_LIST:
                continue
            objects = []
            for value in values:
                if isinstance(value, int):
                    target = self._alignment.entity_of[numbers[value]]
                    expected = self._model.shape(node.cls, prop).node_class
                    if target and expected and target.cls != expected:
                        self._drop(record, prop, f"leads to what other records call a {target.cls}", "")
                        continue
                elif value[0] in '"<':
                    objects.append(value)
                    continue
                elif not (target := self._alignment.owner(qualified(value, source))):
                    if external := external_iri(value):
                        objects.append(f"<{external}>")
                    elif scheme_of(value) != "ref":
                        self._drop(record, prop, "links to an identifier that no record has", value_of(value))
                    continue
                if target is entity:
                    self._drop(record, prop, "links to itself", value if isinstance(value, str) else "")
                elif target:
                    objects.append(self._iris[target])
            if objects:
                resolved[prop] = list(dict.fromkeys(objects)) if len(objects) > 1 else objects
        return resolved

    def _drop(self, record: int, prop: str, cause: str, value: str) -> None:
        self.problems.append((record, Problem("dropped", f"{prop} {cause}", prop, value)))

    def _described(self, entity: Entity, accounts: list[Account]) -> Values:
        if found := self._found.get(entity):
            accounts.append(Account(found, leads=False))
        if entity.overrides:
            accounts = overridden(accounts, entity.overrides)
        values = fuse(entity.cls, accounts, self._model)
        standard = STANDARD_TYPES.get(entity.cls)
        values["rdf:type"] = [
            nt(entity.cls),
            *([nt(standard)] if standard else ()),
            *values.get("rdf:type", ()),
        ]
        values.setdefault("rdfs:label", [stand_in_label(entity.cls, entity.ids)])
        if listed := entity.authors:
            values["wm:authorship"] = [self.iri(authorship) for authorship in listed.authorships]
            values["dcterms:creator"] = list(dict.fromkeys(map(self.iri, listed.authors)))
            if listed.is_cut:
                values["wm:authorsTruncated"] = [terms.boolean(True)]
        for identifier in entity.ids:
            if iri := external_iri(identifier):
                if self._alignment.owner(identifier, among_keywords=entity.cls == KEYWORD) is entity:
                    values.setdefault(identity_property(entity.cls), []).append(f"<{iri}>")
                    if twin := semopenalex_iri(identifier):
                        values[identity_property(entity.cls)].append(f"<{twin}>")
                if prop := IDENTIFIER_PROPERTIES.get(scheme_of(identifier)):
                    values.setdefault(prop, []).append(terms.literal(value_of(identifier)))
        # A curator may merge works with different DOIs. Each stays an owl:sameAs.
        if len(values.get("bibo:doi", ())) > 1:
            del values["bibo:doi"][1:]
        if dois := values.get("bibo:doi"):
            values["wm:upperCaseDoi"] = [terms.literal(upper_case_doi(terms.lexical(dois[0])))]
        for path in entity.paths[1:]:
            values.setdefault("owl:sameAs", []).append(f"<{self._base}{path}>")
        said = [self._alignment.mentions.all[member] for member in entity.members]
        # A work that is no record's subject, such as a dataset that papers name, has the first that names it.
        for mention in [m for m in said if m.is_subject] or (said[:1] if entity.cls in WORKS else []):
            record = f"<{self._base}{self._record_paths[mention.record]}>"
            values.setdefault("prov:wasDerivedFrom", []).append(record)
        return values


def _account_of(read_out: Mention) -> Account:
    """A name that comes with its acronym is spelt out, and so makes the better label."""
    aliases = [terms.literal(alias) for alias in read_out.texts("skos:altLabel")]
    return Account(
        {name_property(read_out.cls): [terms.literal(read_out.name)], "skos:altLabel": aliases}, bool(aliases)
    )
