// What is wrong with the sources, as a list.

import { counted, h, hint } from "./dom.js";
import { citation, placeOf } from "./sources.js";

const SEVERITIES = ["error", "warning", "info"];
const MOST_LISTED = 500;

export function findingRow(finding) {
  const { severity, code, message, related } = finding;
  const places = [...new Set([placeOf(finding), ...related])];
  const detail = h("div.why", {}, h("code", {}, code), places.map(citation));
  return h("li", {}, h(`span.severity.${severity}`, {}, severity), h("div", {}, message, detail));
}

export function findingList(findings) {
  if (findings.length === 0) return { content: hint("No findings: every source was read, and no conflict was found.") };
  const rank = (each) => SEVERITIES.indexOf(each.severity);
  const listed = findings.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_LISTED);
  const cut = listed.length < findings.length ? `, of which the gravest ${MOST_LISTED} are listed` : "";
  const conflicts = listed.filter((each) => each.severity === "error").flatMap((each) => each.related);
  return {
    content: [hint(`${counted(findings.length, "finding")}${cut}.`), h("ul.rows", {}, listed.map(findingRow))],
    citations: conflicts.map((source) => ({ source, kind: "cited" })),
  };
}
