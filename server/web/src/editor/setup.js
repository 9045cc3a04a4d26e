export const { root, base, prefixes, terms, words } = JSON.parse(document.getElementById("editor").dataset.setup);

export const endpoint = `${root}sparql`;
