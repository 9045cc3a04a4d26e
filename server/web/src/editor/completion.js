// YASGUI's completers would ask prefix.cc and Linked Open Vocabularies. These offer our own terms instead.

import Yasgui from "@zazuko/yasgui";

import { prefixes, terms } from "./setup.js";

export function completeOwnTerms() {
  const isClass = (iri) => /[#/][A-Z]\w*$/.test(iri);
  const offers = {
    prefixes: Object.entries(prefixes).map(([prefix, namespace]) => `${prefix}: <${namespace}>`),
    class: terms.filter(isClass),
    property: terms.filter((iri) => !isClass(iri)),
  };
  for (const [name, offered] of Object.entries(offers)) {
    Object.assign(Yasgui.Yasqe.Autocompleters[name], {
      get: () => offered,
      bulk: true,
      autoShow: true,
      persistenceId: null,
    });
  }
}
