// The SPARQL box.

import { $, counted, fill, h, hint } from "./dom.js";
import { call } from "./session.js";

const MOST_ROWS = 1000;
const EXAMPLES = {
  "Named things": "SELECT ?label ?thing {\n  ?thing rdfs:label ?label\n}\nORDER BY ?label\nLIMIT 100",
  "What came first": "SELECT DISTINCT ?earlier ?later {\n  ?a time:intervalBefore ?b .\n  ?a rdfs:label ?earlier .\n  ?b rdfs:label ?later\n}\nLIMIT 100",
  "Sets": "SELECT ?member ?set {\n  ?m r:memberOf ?s .\n  ?m rdfs:label ?member .\n  ?s rdfs:label ?set\n}\nLIMIT 100",
  "Classes": "SELECT ?class (COUNT(*) AS ?members) {\n  ?thing a ?class\n}\nGROUP BY ?class\nORDER BY DESC(?members)",
  "Triples by source": "SELECT ?source (COUNT(*) AS ?triples) {\n  GRAPH ?source { ?s ?p ?o }\n}\nGROUP BY ?source",
};

export function offerExamples() {
  const use = (query) => () => {
    $("#query").value = query;
    $("#query").form.requestSubmit();
  };
  fill($("#queries"), Object.entries(EXAMPLES).map(([name, query]) => h("button", { type: "button", onclick: use(query) }, name)));
  [$("#query").value] = Object.values(EXAMPLES);
}

export const querying = (query) => async (signal) => {
  const result = await call("query", { query }, signal);
  if (typeof result === "string") return { content: result ? h("pre.notice.code", {}, result) : hint("No triples.") };
  if ("boolean" in result) return { content: h(`span.verdict.${result.boolean ? "yes" : "unknown"}`, {}, `${result.boolean}`) };
  const prefixes = Object.entries(await call("prefixes", {}, signal)).sort(([, a], [, b]) => b.length - a.length);
  const [names, rows] = [result.head.vars, result.results.bindings];
  const head = h("tr", {}, names.map((name) => h("th", { scope: "col" }, name)));
  const row = (terms) => h("tr", {}, names.map((name) => h("td", {}, Object.hasOwn(terms, name) && term(terms[name], prefixes))));
  const table = h("table", {}, h("thead", {}, head), h("tbody", {}, rows.slice(0, MOST_ROWS).map(row)));
  const cut = rows.length > MOST_ROWS ? `, of which the first ${MOST_ROWS.toLocaleString("en")} are shown` : "";
  return { content: [hint(`${counted(rows.length, "row")}${cut}.`), h("div.table", { tabindex: 0 }, table)] };
};

/** An IRI is never a link: it comes from a source, and may lead anywhere. */
function term({ type, value, datatype, "xml:lang": language }, prefixes) {
  if (type === "literal") return h("span", { title: datatype }, value, language && h("span.hint", {}, `@${language}`));
  if (type === "bnode") return h("code", {}, `_:${value}`);
  if (type === "triple") return [value.subject, value.predicate, value.object].map((each) => [term(each, prefixes), " "]);
  const [prefix, namespace] = prefixes.find(([, each]) => value.startsWith(each)) ?? [];
  return h("code", { title: value }, namespace ? `${prefix}:${value.slice(namespace.length)}` : `<${value}>`);
}
